#include "runner/linux/trace_file.h"

#include <algorithm>
#include <bit>

namespace gauntlet {
namespace {

using hardening::Site;

std::uint32_t feature(FeatureKind kind, const Site& site, std::uint64_t bucket) {
    const std::uint64_t hash = (bucket << 32U | site.offset) * 0x9e3779b97f4a7c15;
    return static_cast<std::uint32_t>(kind) << feature_hash_bits | hash >> (64 - feature_hash_bits);
}

// Never 0, which is for equality.
std::uint64_t gap_bucket(const Site& site) {
    constexpr unsigned mantissa_bits = 52;
    return site.kind == Site::Kind::reals ? (site.least_gap >> mantissa_bits) + 1
                                          : std::bit_width(site.least_gap);
}

}  // namespace

Trace trace_of(std::span<const Site> sites) {
    Trace trace;
    trace.features.reserve(2 * sites.size());
    trace.comparisons.reserve(sites.size());
    for (const Site& site : sites) {
        if (site.kind == Site::Kind::block) {
            trace.features.push_back(feature(FeatureKind::block, site, 0));
            continue;
        }
        const bool was_unequal = site.least_gap != Site::never_unequal;
        if (site.was_equal != 0) trace.features.push_back(feature(FeatureKind::distance, site, 0));
        if (was_unequal) trace.features.push_back(feature(FeatureKind::distance, site, gap_bucket(site)));
        if (site.was_equal != 0 || was_unequal)
            trace.comparisons.push_back({site.offset, site.left, site.right});
    }
    return trace;
}

Trace TraceFile::trace() const {
    return trace_of({log().sites, std::min(log().count, hardening::TraceLog::max_sites)});
}

}  // namespace gauntlet
