#include "tests/document.h"

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

static_assert(!std::is_convertible_v<Document, nlohmann::json>, "a test must not get around the checks");

TEST(Document, NoComparisonPassesOnAMissingOrMistypedField) {
    const Document result(nlohmann::json::parse(R"({"ms": 7, "none": null, "name": "a", "list": [1]})"));
    EXPECT_LT(result["ms"], 40);
    EXPECT_NE(result["list"][0], 2);
    EXPECT_EQ(result["none"], nullptr);
    EXPECT_THROW(result["missing"], std::runtime_error);
    EXPECT_THROW(result["list"][1], std::runtime_error);
    EXPECT_THROW(static_cast<void>(result["none"] < 40), std::runtime_error);
    EXPECT_THROW(static_cast<void>(result["name"] > 40), std::runtime_error);
    EXPECT_THROW(static_cast<void>(result["name"] != 0), std::runtime_error);
    EXPECT_THROW(static_cast<void>(result["none"] == result["none"]), std::runtime_error);
    EXPECT_THROW(result["none"].empty(), std::runtime_error);
}

}  // namespace
}  // namespace gauntlet
