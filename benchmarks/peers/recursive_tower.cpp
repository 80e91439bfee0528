// The usual submission: the count, then every move.
#include <iostream>

static void move(int disks, int from, int to, int spare) {
    if (!disks) return;
    move(disks - 1, from, spare, to);
    std::cout << from << ' ' << to << '\n';
    move(disks - 1, spare, to, from);
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int disks;
    std::cin >> disks;
    std::cout << (1 << disks) - 1 << '\n';
    move(disks, 1, 3, 2);
}
