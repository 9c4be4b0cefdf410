// Finds the interactor's number in twenty questions.
#include <iostream>

int main() {
    int low = 1, high = 1'000'000;
    while (low < high) {
        const int middle = (low + high) / 2;
        std::cout << "? " << middle << std::endl;
        char reply;
        std::cin >> reply;
        if (reply == '>') low = middle + 1;
        if (reply != '>') high = middle;
    }
    std::cout << "! " << low << std::endl;
}
