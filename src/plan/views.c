#include "abicheck/plan/plan.h"

static void add_target(Arena *arena, Plan *plan, const Target *target, bool is_implied)
{
    Component view = plan->components.items[0];
    view.name = arena_printf(arena, "on %s", target->name);
    view.target = target;
    view.is_implied = is_implied;
    vec_push(arena, &plan->components, view);
}

Plan plan_views(Arena *arena, const Settings *settings, const SideRequest sides[2],
                bool has_all_targets)
{
    Plan plan = {0};
    vec_push(arena, &plan.components,
             sides ? (Component){.sides = {sides[0], sides[1]}} : (Component){0});
    if (!has_all_targets)
        return plan;
    const Manifest *manifest = settings->manifest;
    const Target *first = settings->target ? settings->target : target_host();
    bool has_dll = first->format->id == FORMAT_PE;
    const Strings *names = settings->targets.count ? &settings->targets : &manifest->targets;
    vec_each (name, names) {
        const Target *target = target_named(*name);
        has_dll |= target->format->id == FORMAT_PE;
        if (target != first)
            add_target(arena, &plan, target, false);
    }
    if (sides && plan.components.count > 1)
        plan.named_target = first;
    if (manifest->library.names[FORMAT_PE] && !has_dll && !settings->targets.count)
        add_target(arena, &plan, target_named("x86_64-windows"), true);
    return plan;
}
