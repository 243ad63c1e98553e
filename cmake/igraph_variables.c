/* Debian compiles libigraph.a for programs: it expects other libraries' variables at a fixed
 * distance, where the loader copies them. A shared library gets no such copies, so it keeps its
 * own here, and the linker's --wrap points igraph at them. */
#include <stdio.h>

#define ORIGINAL(name) __asm__("__real_" #name)
#define COPY(name) __asm__("__wrap_" #name) __attribute__((visibility("hidden")))

extern FILE *original_stdin ORIGINAL(stdin);
extern FILE *original_stdout ORIGINAL(stdout);
extern FILE *original_stderr ORIGINAL(stderr);

FILE *copy_of_stdin COPY(stdin);
FILE *copy_of_stdout COPY(stdout);
FILE *copy_of_stderr COPY(stderr);

__attribute__((constructor)) static void copy_streams(void)
{
    copy_of_stdin = original_stdin;
    copy_of_stdout = original_stdout;
    copy_of_stderr = original_stderr;
}
