/* This program prints the replies to arguments that a careless caller might pass, one per line. */
#include <stdio.h>

#include "minewire.h"

int main(void) {
    minewire_engine *engine = minewire_new(), *other = minewire_new();
    minewire_ask(engine, "{\"cmd\":\"new\"}");

    puts(minewire_ask(NULL, "{\"cmd\":\"hello\"}"));
    puts(minewire_ask(NULL, NULL));
    puts(minewire_ask(engine, NULL));
    puts(minewire_ask(engine, ""));
    puts(minewire_ask(engine, " \r\n"));
    puts(minewire_ask(engine, "{\"cmd\":\"state\",\"id\":\"\xff\"}"));
    puts(minewire_ask(engine, "{\"cmd\":\"state\"}\n{\"cmd\":\"state\"}"));
    puts(minewire_ask(engine, minewire_ask(engine, "{\"cmd\":\"state\"}")));
    puts(minewire_ask(other, "{\"cmd\":\"state\"}"));

    /* A reply outlives calls with another engine, and that engine's end. */
    const char *reply = minewire_ask(engine, "{\n  \"cmd\": \"state\",\n  \"id\": \"\\u0000\"\n}\n");
    minewire_ask(other, "{\"cmd\":\"hello\"}");
    minewire_free(other);
    puts(reply);

    minewire_free(engine);
    minewire_free(NULL);
    return 0;
}
