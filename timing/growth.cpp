#include "timing/growth.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "timing/statistics.h"

namespace gauntlet::timing {
namespace {

// n^power × (log n)^logs
struct Law {
    const char* name;
    double power;
    int logs;

    double log_at(double size) const { return power * std::log(size) + logs * std::log(std::log2(size + 1)); }
};

constexpr auto laws = std::to_array<Law>({{"1", 0, 0},
                                          {"log n", 0, 1},
                                          {"√n", 0.5, 0},
                                          {"n", 1, 0},
                                          {"n log n", 1, 1},
                                          {"n√n", 1.5, 0},
                                          {"n²", 2, 0},
                                          {"n³", 3, 0}});

// Caches bend a curve by about this much in the exponent, however often it is measured.
constexpr double cache_bend = 0.05;

struct Point {
    double size;
    double log_work;
    double weight;
};

using Curve = std::function<double(double size)>;

struct Line {
    double slope;
    double error;
};

double log_of(double size) {
    return std::log(size);
}

// The top of the ladder, where the leading term rules.
std::vector<Point> telling_points(const std::vector<Rung>& ladder) {
    constexpr double widest_span = 50;
    constexpr std::size_t wanted = 4;
    const Seconds start_up = start_up_of(ladder);
    std::vector<Point> points;
    for (auto rung = ladder.rbegin(); rung != ladder.rend(); ++rung) {
        const Seconds work = rung->cpu - start_up;
        if (work < least_visible_work(start_up) || rung->size == 0) break;
        if (points.size() >= wanted && work * widest_span < ladder.back().cpu - start_up) break;
        const double doubt = start_up / work;
        points.push_back({static_cast<double>(rung->size), std::log(work.count()), 1 / (1 + doubt * doubt)});
    }
    return points;
}

// Weighted least squares of y(point) on x(size).
Line fit_line(const std::vector<Point>& points, const Curve& x,
              const std::function<double(const Point&)>& y) {
    double weights = 0;
    double mean_x = 0;
    double mean_y = 0;
    for (const Point& point : points) weights += point.weight;
    for (const Point& point : points) {
        mean_x += point.weight * x(point.size) / weights;
        mean_y += point.weight * y(point) / weights;
    }
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (const Point& point : points) {
        const double across = x(point.size) - mean_x;
        const double up = y(point) - mean_y;
        xx += point.weight * across * across;
        xy += point.weight * across * up;
        yy += point.weight * up * up;
    }
    constexpr double assumed_variance = 0.01;  // two points say nothing of their noise
    const double variance =
        points.size() > 2 ? std::max(yy - xy * xy / xx, 0.0) / (points.size() - 2) : assumed_variance;
    return {xy / xx, std::sqrt(variance / xx)};
}

Line exponent_of(const std::vector<Point>& points) {
    return fit_line(points, log_of, &Point::log_work);
}

// How far the measured exponent is from the one that the law shows at these sizes.
double misfit(const std::vector<Point>& points, const Law& law) {
    const auto rest = [&](const Point& point) { return point.log_work - law.log_at(point.size); };
    return std::abs(fit_line(points, log_of, rest).slope);
}

std::vector<Law> nearest_laws(const std::vector<Point>& points) {
    std::vector<Law> nearest(laws.begin(), laws.end());
    std::ranges::sort(nearest, {}, [&](const Law& law) { return misfit(points, law); });
    return nearest;
}

// Nearer, as a ratio, to the exponent that 2^n shows at these sizes than to that of n³.
bool is_exponential(const std::vector<Point>& points) {
    const double exponent = exponent_of(points).slope;
    const double of_doubling =
        fit_line(points, log_of, [](const Point& point) { return point.size * std::log(2); }).slope;
    return exponent > laws.back().power + 0.5 && exponent * exponent > laws.back().power * of_doubling;
}

// The logarithm of the work, up to a constant. Far beyond the measured sizes a small error in the exponent
// grows large, so a law that nearly fits is trusted more than the fit.
Curve curve_of(const std::vector<Point>& points) {
    constexpr double near_enough = 0.17;
    if (is_exponential(points)) {
        const double rate = fit_line(points, std::identity(), &Point::log_work).slope;
        return [rate](double size) { return rate * size; };
    }
    const double exponent = exponent_of(points).slope;
    Law law = nearest_laws(points).front();
    if (misfit(points, law) > near_enough) law = {"", std::round(exponent), 0};
    if (misfit(points, law) > near_enough) law = {"", exponent, 0};
    return [law](double size) { return law.log_at(size); };
}

}  // namespace

Seconds start_up_of(const std::vector<Rung>& ladder) {
    return ladder.empty() ? Seconds(0) : std::ranges::min(ladder, {}, &Rung::cpu).cpu;
}

Seconds least_visible_work(Seconds start_up) {
    return std::max(Seconds(0.0003), 0.3 * start_up);
}

std::optional<Growth> fit_growth(const std::vector<Rung>& ladder) {
    if (ladder.size() < 3) return std::nullopt;
    const std::vector<Point> points = telling_points(ladder);
    if (points.size() < 2) {
        const bool is_flat = ladder.back().cpu < 3 * start_up_of(ladder);
        return is_flat ? std::optional(Growth{.name = laws.front().name, .flat = true}) : std::nullopt;
    }
    const Line line = exponent_of(points);
    if (is_exponential(points)) return Growth{line.slope, "2^n"};
    const std::vector<Law> nearest = nearest_laws(points);
    const double second = misfit(points, nearest[1]);
    const bool fits_too =
        second <= 2 * line.error + cache_bend || second - misfit(points, nearest[0]) <= 2 * line.error;
    return Growth{line.slope, nearest[0].name, fits_too ? nearest[1].name : ""};
}

std::optional<Prediction> predict(const std::vector<Rung>& ladder, std::uint64_t full_size, Seconds limit) {
    constexpr std::size_t anchors = 3;
    const std::vector<Point> points = telling_points(ladder);
    if (points.size() < 2 || exponent_of(points).slope < 0.25) return std::nullopt;
    const Curve shape = curve_of(points);
    std::vector<double> offsets;
    for (std::size_t at = 0; at < std::min(anchors, points.size()); ++at)
        offsets.push_back(points[at].log_work - shape(points[at].size));
    const auto time_at = [&](std::uint64_t size) {
        return start_up_of(ladder) + Seconds(std::exp(median(offsets) + shape(static_cast<double>(size))));
    };
    std::uint64_t passes = 0;
    for (std::uint64_t fails = full_size; fails - passes > 1;) {
        const std::uint64_t middle = passes + (fails - passes) / 2;
        (time_at(middle) <= limit ? passes : fails) = middle;
    }
    return Prediction{time_at(full_size), passes};
}

}  // namespace gauntlet::timing
