// In testlib's convention: checker INPUT OUTPUT ANSWER.
#include <fstream>

int main(int, char** argv) {
    std::ifstream output(argv[2]), answer(argv[3]);
    long long said, right;
    answer >> right;
    return output >> said && said == right ? 0 : 1;
}
