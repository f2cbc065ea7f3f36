/* What the stubs do: forward their call, after giving the dispatch macro its chance. */
#include "source_rules.h"

#include "abicheck/report/catalog.h"

/* Each fault spells out the whole expected call. */
enum { MOST_FAULTS_IN_STUB = 16 };

typedef struct Stub {
    SourceRules *rules;
    const Declaration *declaration;
    const Type *type;
    const char *target;
} Stub;

static Finding *fault(const Stub *stub, Check *check, Location where, const char *format,
                      const char *word)
{
    const char *name = stub->declaration->name;
    const Declaration *declared = map_get(&stub->rules->sources->entry_points.by_name, name);
    return add_failure(stub->rules, check, name, arena_printf(stub->rules->arena, format, word),
                       where, declared ? declared->where : (Location){0});
}

static const char *call_text(Arena *arena, const char *callee, const Strings *arguments)
{
    return arena_printf(arena, "%s(%s)", callee, strings_join(arena, arguments, ", "));
}

static void wrong_call(const Stub *stub, Check *check, const Call *call, const char *format)
{
    Arena *arena = stub->rules->arena;
    Strings names = {0};
    for (uint32_t i = 0; i < stub->type->member_count; i++)
        vec_push(arena, &names,
                 stub->type->members[i].name ? stub->type->members[i].name : "<unnamed>");
    Finding *finding = fault(stub, check, call ? call->where : stub->declaration->where, format,
                             call ? call->callee : stub->target);
    finding->expected = arena_printf(arena, "return %s", call_text(arena, stub->target, &names));
    if (call)
        finding->actual = arena_printf(arena, "%s%s", call->result_returned ? "return " : "",
                                       call_text(arena, call->callee, &call->arguments));
}

static bool passes_parameters(const Stub *stub, const Call *call)
{
    /* A variadic stub has to turn its `...` into more arguments. */
    if (call->arguments.count < stub->type->member_count ||
        (call->arguments.count > stub->type->member_count && !stub->type->is_variadic))
        return false;
    for (uint32_t i = 0; i < stub->type->member_count; i++)
        if (!same_string(call->arguments.items[i], stub->type->members[i].name))
            return false;
    return true;
}

static void check_writes(const Stub *stub, Check *check, size_t last_call)
{
    vec_each (write, &stub->declaration->body->writes) {
        const char *format = write->always_happens
                                 ? "changes its parameter %s before passing it on"
                                 : "may change its parameter %s before passing it on";
        if (write->calls_before <= last_call)
            fault(stub, check, write->where, format, write->parameter)->severity =
                write->always_happens ? SEVERITY_FAILURE : SEVERITY_WARNING;
    }
}

static void check_forwarding(const Stub *stub, Check *check)
{
    const Body *body = stub->declaration->body;
    bool has_result = type_resolve(stub->rules->sources->types, stub->type->target) != ID_VOID;
    const Call *reached = NULL;
    const Call *dead = NULL;
    size_t faults = check->findings.count;
    vec_each (call, &body->calls) {
        if (!is_private_name(stub->rules->manifest, call->callee) ||
            check->findings.count - faults >= MOST_FAULTS_IN_STUB)
            continue;
        if (!same_string(call->callee, stub->target))
            wrong_call(stub, check, call, "calls %s, which is not its own private function");
        else if (!passes_parameters(stub, call))
            wrong_call(stub, check, call, "does not pass exactly its parameters, in order, to %s");
        else if (call->is_reachable && has_result && !call->result_returned)
            wrong_call(stub, check, call, "drops the result of %s");
        *(call->is_reachable ? &reached : &dead) = call;
    }
    if (check->findings.count > faults)
        return;
    if (reached)
        check_writes(stub, check, (size_t)(reached - body->calls.items));
    else
        wrong_call(stub, check, dead, dead ? "can never reach its call of %s" : "does not call %s");
}

static const char *macro_names(SourceRules *rules)
{
    Strings names = {0};
    vec_each (macro, &rules->manifest->wrapper.dispatch_macros)
        vec_push(rules->arena, &names, macro->name);
    return strings_join(rules->arena, &names, " or ");
}

static Finding *wrong_dispatch(const Stub *stub, Check *check, const Call *call, const char *format)
{
    const DispatchMacro *macro = dispatch_macro_named(stub->rules->manifest, call->callee);
    Finding *finding = fault(stub, check, call->where, format, call->callee);
    finding->expected =
        arena_printf(stub->rules->arena, "%s(%s%s) once, before the call of %s", macro->name,
                     stub->declaration->name, macro->takes_more ? ", ..." : "", stub->target);
    finding->actual = call_text(stub->rules->arena, call->callee, &call->arguments);
    return finding;
}

static void check_dispatch(const Stub *stub, Check *check, bool is_exempt)
{
    const Call *first = NULL;
    bool has_forwarded = false;
    vec_each (call, &stub->declaration->body->calls) {
        const DispatchMacro *macro = dispatch_macro_named(stub->rules->manifest, call->callee);
        has_forwarded |= !macro && call->is_reachable && same_string(call->callee, stub->target);
        if (!macro)
            continue;
        if (is_exempt)
            fault(stub, check, call->where, "is exempt from dispatch, and has %s", call->callee)
                ->remedy = "Remove the macro, or the name from `undispatched` in the manifest.";
        else if (macro->takes_more ? call->arguments.count < 2 : call->arguments.count != 1)
            wrong_dispatch(stub, check, call, "gives %s the wrong number of arguments");
        else if (!same_string(call->arguments.items[0], stub->declaration->name))
            wrong_dispatch(stub, check, call, "does not give %s its own name");
        else if (first && !(first->is_conditional && call->is_conditional))
            wrong_dispatch(stub, check, call, "has a second dispatch macro, %s");
        else if (!call->is_reachable)
            wrong_dispatch(stub, check, call, "can never reach its %s");
        else if (has_forwarded)
            wrong_dispatch(stub, check, call, "reaches %s only after it has forwarded the call")
                ->severity = SEVERITY_WARNING;
        first = call;
    }
    if (!first && !is_exempt)
        fault(stub, check, stub->declaration->where, "has no %s", macro_names(stub->rules));
}

static void check_wrapper_only_body(const Stub *stub, Check *check)
{
    vec_each (call, &stub->declaration->body->calls)
        if (is_private_name(stub->rules->manifest, call->callee) ||
            dispatch_macro_named(stub->rules->manifest, call->callee))
            fault(stub, check, call->where, "is wrapper-only, and uses %s", call->callee);
}

void check_stub_bodies(SourceRules *rules)
{
    const Sources *sources = rules->sources;
    const Strings *exempt = &rules->manifest->wrapper.undispatched;
    if (!sources->stubs.input)
        return;
    Check *own = begin_rule(rules, RULE(WRAPPER_ONLY_BODY), "the wrapper-only stubs",
                            sources->wrapper_only.input ? "neither" : NULL, "must neither",
                            "forward nor dispatch");
    Check *forwarding = report_rule(rules->report, RULE(STUB_FORWARDING),
                                    "each stub hands its parameters to its own private function",
                                    "a stub does not forward its call");
    Check *dispatch =
        report_rule(rules->report, RULE(STUB_DISPATCH), NULL, "a stub does not dispatch");
    size_t routable_count = 0;
    size_t exempt_count = 0;
    map_each (entry, &sources->stubs.by_name) {
        const Declaration *declaration = entry->value;
        Stub stub = {rules, declaration, type_resolved(sources->types, declaration->type),
                     private_name_of(rules->arena, rules->manifest, entry->key)};
        /* A stray stub has been reported as that; one of unknown kind cannot be judged. */
        bool is_judged = map_has(&sources->entry_points.by_name, entry->key) ||
                         (!sources->entry_points.is_whole &&
                          (sources->wrapper_only.is_whole || sources->wrapper_only_list));
        if (declaration->body && is_wrapper_only(sources, entry->key)) {
            check_wrapper_only_body(&stub, own);
        } else if (declaration->body && is_judged) {
            check_forwarding(&stub, forwarding);
            bool is_exempt = strings_contain(exempt, entry->key);
            exempt_count += is_exempt;
            routable_count += !is_exempt;
            if (rules->manifest->wrapper.dispatch_macros.count)
                check_dispatch(&stub, dispatch, is_exempt);
        }
    }
    vec_each (name, exempt)
        if (sources->stubs.is_whole && !map_has(&sources->stubs.by_name, *name))
            add_failure(rules, dispatch, *name, "is exempt from dispatch, and has no stub",
                        in_input(sources->stubs.input), (Location){0})
                ->remedy =
                "Restore the stub, or remove the name from `undispatched` in the manifest.";
    if (rules->manifest->wrapper.dispatch_macros.count)
        dispatch->text = arena_printf(
            rules->arena, "%zu routable wrapper stubs dispatch under their own name (%zu exempt)",
            routable_count, exempt_count);
}
