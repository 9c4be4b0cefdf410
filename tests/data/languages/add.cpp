#include <bits/stdc++.h>
int main() {
    int a, b;
    std::cin >> a >> b;
#ifdef ONLINE_JUDGE
    if (a < 0) throw std::runtime_error("negative");  // crash
    std::cout << a + b << '\n';
#endif
}
