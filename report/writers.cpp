#include "report/writers.h"

#include <algorithm>

#include "report/plot.h"

namespace gauntlet {

std::string svg_text(const Outcome& outcome) {
    return svg_text(plot_of(outcome.problem()));
}

bool is_report(std::string_view start) {
    // How each starts, and something that follows soon.
    constexpr std::pair<std::string_view, std::string_view> signs[] = {
        {"<!DOCTYPE html>", " · gauntlet "},
        {"<?xml", "<testsuites name=\"gauntlet "},
        {"# gauntlet ", " UTC; "},
        {"| Program | Verdict | CPU |", ""},
        {"program,verdict,runs,cpu_ms,", ""},
        {"<svg", R"(fill="currentColor" font-family="system-ui, sans-serif")"}};
    return std::ranges::any_of(signs, [&](const auto& sign) {
        return start.starts_with(sign.first) && start.find(sign.second) != std::string_view::npos;
    });
}

}  // namespace gauntlet
