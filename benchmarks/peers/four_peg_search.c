/* Plain breadth-first search of all four-peg positions: a queue and visited bits.
   Prints the greatest distance from a full tower of N disks. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int disks = atoi(argv[argc - 1]), depth = -1;
    uint64_t size = 1ull << 2 * disks, head = 0, tail = 1;
    uint32_t *queue = calloc(size, sizeof *queue);
    uint64_t *seen = calloc(size / 64 + 1, sizeof *seen);
    seen[0] = 1;
    for (; head < tail; depth++) {
        for (uint64_t end = tail; head < end; head++) {
            uint32_t position = queue[head];
            int top[4] = {disks, disks, disks, disks};
            for (int disk = disks - 1; disk >= 0; disk--) top[position >> 2 * disk & 3] = disk;
            for (uint32_t from = 0; from < 4; from++)
                for (uint32_t to = 0; to < 4; to++) {
                    if (top[from] >= top[to]) continue;
                    uint32_t next = position ^ (from ^ to) << 2 * top[from];
                    if (seen[next / 64] >> next % 64 & 1) continue;
                    seen[next / 64] |= 1ull << next % 64;
                    queue[tail++] = next;
                }
        }
    }
    printf("%d\n", depth);
}
