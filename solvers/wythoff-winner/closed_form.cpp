#include "closed_form.h"

int main() {
    return contest::stream_main(wythoff_winner::solve_closed_form);
}
