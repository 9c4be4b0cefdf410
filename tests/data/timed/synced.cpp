#include <iostream>

int main() {
    int n;
    std::cin >> n;
    for (int x; n-- > 0 && std::cin >> x;) std::cout << x << std::endl;
}
