#include "judge/scoreboard.h"

#include <algorithm>

namespace gauntlet {

std::set<Verdict> Row::failures() const {
    std::set<Verdict> verdicts;
    if (!compiled) verdicts.insert(Verdict::ce);
    for (const std::optional<Cell>& cell : cells) {
        if (cell && cell->verdict != Verdict::ac) verdicts.insert(cell->verdict);
    }
    return verdicts;
}

Verdict Row::verdict() const {
    const auto failed =
        std::ranges::find_if(cells, [](const auto& cell) { return cell && cell->verdict != Verdict::ac; });
    return !compiled ? Verdict::ce : failed == cells.end() ? Verdict::ac : (*failed)->verdict;
}

std::size_t Row::compared() const {
    return std::ranges::count_if(cells, [](const auto& cell) { return cell && !cell->unchecked; });
}

const Cell* Row::slowest() const {
    const Cell* worst = nullptr;
    for (const std::optional<Cell>& cell : cells) {
        if (cell && compiled && (worst == nullptr || cell->cpu > worst->cpu)) worst = &*cell;
    }
    return worst;
}

std::uint64_t Row::peak_memory() const {
    std::uint64_t peak = 0;
    for (const std::optional<Cell>& cell : cells) peak = std::max(peak, cell ? cell->memory : 0);
    return peak;
}

}  // namespace gauntlet
