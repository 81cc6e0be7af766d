/* This program answers each line through the library, for `minewire transcript check`. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "minewire.h"

int main(void) {
    minewire_engine *engine = minewire_new();
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    while ((length = getline(&line, &capacity, stdin)) > 0) {
        if (line[length - 1] == '\n') line[length - 1] = '\0';
        puts(minewire_ask(engine, line));
        fflush(stdout);
    }
    free(line);
    minewire_free(engine);
    return 0;
}
