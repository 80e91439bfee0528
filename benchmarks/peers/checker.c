/* A plain checker of "from to" lines: buffered reads and three stacks.
   Usage: checker N FILE. Prints the number of legal moves. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    static char buffer[1 << 16];
    int disks = atoi(argv[1]), stack[3][66], height[3] = {0}, from = -1;
    long legal = 0;
    FILE *file = fopen(argv[argc - 1], "rb");
    for (int peg = 0; peg < 3; peg++) stack[peg][0] = disks + 1;
    for (int disk = disks; disk; disk--) stack[0][++height[0]] = disk;
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, file));)
        for (size_t at = 0; at < size; at++) {
            int peg = buffer[at] - '1';
            if (peg < 0 || peg > 2) continue;
            if (from < 0) {
                from = peg;
                continue;
            }
            if (stack[from][height[from]] >= stack[peg][height[peg]]) goto done;
            stack[peg][++height[peg]] = stack[from][height[from]--];
            from = -1;
            legal++;
        }
done:
    printf("%ld\n", legal);
}
