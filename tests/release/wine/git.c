/* A git.exe for wine, where a Unix program can be started but not heard or awaited. It has git.sh
 * run the real git, and passes the words, both streams and the exit code through files. */
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <windows.h>

enum { EXIT_NO_ANSWER = 99, MOST_WAITS = 20000, LONGEST_WORD = 32768 };

static FILE *open_part(const char *part, const char *mode)
{
    char path[MAX_PATH];
    snprintf(path, sizeof path, "C:\\git\\%d.%s", _getpid(), part);
    return fopen(path, mode);
}

static void write_words(const char *part, wchar_t **words)
{
    FILE *file = open_part(part, "wb");
    for (; *words; words++) {
        char word[LONGEST_WORD];
        int size = WideCharToMultiByte(CP_UTF8, 0, *words, -1, word, sizeof word, NULL, NULL);
        fwrite(word, 1, (size_t)size, file);
    }
    fclose(file);
}

static void pass_on(const char *part, FILE *stream)
{
    FILE *file = open_part(part, "rb");
    _setmode(_fileno(stream), _O_BINARY);
    char buffer[BUFSIZ];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, file));)
        fwrite(buffer, 1, size, stream);
    fclose(file);
    fflush(stream);
}

static int ask(const char *input)
{
    FILE *file = open_part("input", "wb");
    fputs(input, file);
    fclose(file);
    /* Wine reuses process numbers, so an earlier answer may lie here. */
    fclose(open_part("status", "wb"));
    char line[MAX_PATH];
    snprintf(line, sizeof line, "git.sh %d", _getpid());
    PROCESS_INFORMATION started;
    CreateProcessA("C:\\git\\git.sh", line, NULL, NULL, FALSE, 0, NULL, NULL,
                   &(STARTUPINFOA){.cb = sizeof(STARTUPINFOA)}, &started);
    for (int waits = 0; waits < MOST_WAITS; waits++, Sleep(1)) {
        FILE *answer = open_part("status", "rb");
        int status = fgetc(answer);
        fclose(answer);
        if (status != EOF) {
            pass_on("output", stdout);
            pass_on("errors", stderr);
            return status;
        }
    }
    return EXIT_NO_ANSWER;
}

int wmain(int count, wchar_t **words, wchar_t **environment)
{
    write_words("words", words + 1);
    write_words("environment", environment);
    if (wcscmp(words[count - 1], L"--batch") != 0)
        return ask("");
    /* A dialog gets one run of git for each line. */
    char line[LONGEST_WORD];
    while (fgets(line, sizeof line, stdin))
        ask(line);
    return 0;
}
