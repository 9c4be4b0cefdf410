#include "linear.h"

int main() {
    return contest::stream_main(duel::solve_linear);
}
