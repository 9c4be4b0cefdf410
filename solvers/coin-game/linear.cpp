#include "linear.h"

int main() {
    return contest::stream_main(coin_game::solve_linear);
}
