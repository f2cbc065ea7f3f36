# Turns a file of cases into one bash script for each, written to FOLDER/NUMBER.sh in the words
# of expect.sh. Prints a line "NUMBER DOUBTED_FROM NAME" for each script. DOUBTED_FROM is 0 but on
# the last row of a case that may need nothing of the tool. There it is the number of the first row.

function quoted(text) {
    gsub(/'/, "'\\''", text)
    return "'" text "'"
}

function refuse(cause) {
    print FILENAME ":" FNR ": " cause > "/dev/stderr"
    refused = 1
    exit 2
}

# Keeps one side (1 old, 2 new) of every {{old|new}}.
function side_of(text, side,    result, from, size, bar, both) {
    while ((from = index(text, "{{")) && (size = index(substr(text, from), "}}"))) {
        while (substr(text, from + size + 1, 1) == "}")
            size++
        both = substr(text, from + 2, size - 3)
        bar = index(both, "|")
        result = result substr(text, 1, from - 1)
        if (!bar)
            result = result "{{" both "}}"
        else
            result = result (side == 1 ? substr(both, 1, bar - 1) : substr(both, bar + 1))
        text = substr(text, from + size + 1)
    }
    return result text
}

function add(line) {
    script = script line "\n"
}

function end_block(    side, side_path) {
    if (block == "file") {
        sub(/\n\n+$/, "\n", text)
        for (side = 1; side <= (index(path, "{old,new}") ? 2 : 0); side++) {
            side_path = path
            sub(/\{old,new\}/, side == 1 ? "old" : "new", side_path)
            add("write_file " quoted(side_path) " " quoted(side_of(text, side)))
        }
        if (!index(path, "{old,new}"))
            add("write_file " quoted(path) " " quoted(text))
    } else if (block == "command") {
        add("run_command " block_line " " quoted(text))
        runs_only_tool = text ~ /^abicheck [^|;&>\n]*$/
    } else if (block == "output") {
        add("expect_output " block_line " " quoted(text))
    }
    block = text = ""
}

function begin_block(kind, first_text) {
    end_block()
    block = kind
    text = first_text
    block_line = FNR
}

function write_case(setting,    out) {
    out = folder "/" ++count ".sh"
    print ". \"$SOURCE_DIR/tests/support/expect.sh\"\n" setting "\n" shared script "end_case" > out
    close(out)
    titles[count] = name (setting ? " [" setting "]" : "")
}

# Writes the case once for each value of its `for` line.
function write_values(setting,    words, size, at) {
    size = split(loop, words)
    if (!size)
        write_case(setting)
    for (at = 4; at <= size; at++)
        write_case(words[2] "=" words[at] (setting ? " " setting : ""))
}

function end_case(    row, first) {
    end_block()
    first = count + 1
    if (name == "")
        shared = script
    else if (!rows)
        write_values("")
    for (row = 1; name != "" && row <= rows; row++)
        write_values(settings[row])
    for (row = first; row <= count; row++)
        print row, (row == count && !hears_tool ? first : 0), titles[row]
    script = loop = ""
    rows = hears_tool = 0
}

/^== / { end_case(); name = substr($0, 4); next }
/^-- / { begin_block("file", ""); path = substr($0, 4); next }
/^\$ / { begin_block("command", substr($0, 3)); next }
block == "file" { text = text $0 "\n"; next }
block == "command" && /^>( |$)/ { text = text "\n" substr($0, 3); next }
/^\|( |$)/ {
    if (block != "output")
        begin_block("output", "")
    text = text substr($0, 3) "\n"
    next
}
/^with / { settings[++rows] = substr($0, 6); next }
/^for [a-zA-Z_]+ in [^ ]/ && !loop { loop = $0; next }
/^(exit|has|lacks|matches|last) ./ {
    end_block()
    if (runs_only_tool && /^(has|last|exit [1-9])/)
        hears_tool = 1
    add("expect_" $1 " " FNR " " quoted(substr($0, length($1) + 2)))
    next
}
/^(#|$)/ { next }
{ refuse("this line is of no known kind") }

END {
    if (refused)
        exit 2
    end_case()
}
