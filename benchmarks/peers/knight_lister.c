/* Every knight's walk of N keys on the phone, in order, by plain recursion. */
#include <stdio.h>
#include <stdlib.h>

static const char *const NEXT[] = {"46", "68", "79", "48", "039", "", "017", "26", "13", "24"};
static char line[64];
static int length;

static void extend(int at, const char *keys) {
    for (; *keys; keys++) {
        line[at] = *keys;
        if (at + 1 == length) puts(line);
        else extend(at + 1, NEXT[*keys - '0']);
    }
}

int main(int argc, char **argv) {
    length = atoi(argv[argc - 1]);
    extend(0, "0123456789");
}
