#include "stress/schedule.h"

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

TEST(Schedule, AStreamOfUnknownCostHoldsUpOneWorkerOnly) {
    const std::vector<Stream> streams = {{.weight = 100}, {.weight = 1}};
    Schedule schedule(streams, 1, {.time = Seconds(10)});
    const Slice slow = schedule.next(1000, Seconds(0)).value();
    const Slice quick = schedule.next(1000, Seconds(0)).value();
    EXPECT_NE(quick.stream, slow.stream);
    EXPECT_FALSE(schedule.next(1000, Seconds(0)));
    schedule.finished(quick, Seconds(1e-5));
    EXPECT_EQ(schedule.next(1000, Seconds(0)).value().stream, quick.stream);
}

}  // namespace
}  // namespace gauntlet
