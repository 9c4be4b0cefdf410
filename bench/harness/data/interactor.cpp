// In testlib's convention. Says whether the input's number is above each guess.
#include <fstream>
#include <iostream>

int main(int, char** argv) {
    int secret = 0, guess = 0;
    std::ifstream(argv[1]) >> secret;
    char kind = 0;
    for (int asked = 0; std::cin >> kind >> guess && kind == '?' && asked < 20; asked++)
        std::cout << (secret > guess ? '>' : '<') << std::endl;
    return kind == '!' && guess == secret ? 0 : 1;
}
