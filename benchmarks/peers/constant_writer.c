/* The speed of the pipe: write N bytes from one constant buffer, 64 KiB at a time. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    static char buffer[1 << 16];
    memset(buffer, 'x', sizeof buffer);
    for (size_t left = strtoull(argv[argc - 1], 0, 10); left;) {
        ssize_t written = write(1, buffer, left < sizeof buffer ? left : sizeof buffer);
        if (written < 0) return 1;
        left -= written;
    }
}
