#include "naive.h"

int main() {
    return contest::stream_main(wythoff_diagonal::solve_naive);
}
