#include <gtest/gtest.h>

#include "engines/choice.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {

TEST(Stepping, SoupsMatchTheReference) {
  for (const char* name :
       {"B3/S23:T70,67", "B3/S23", "345/2/4:P70,67", "B2-a/S12", "B02/S3H:T70,67"}) {
    const auto [rule, topology] = RuleAndBoard::parse(name);
    const World world{rule, topology, 0, Soup(0.37, 1).pattern(CellRect::centred({70, 67}))};
    const auto engine = make_engine(world, {.workers = Workers(1)});
    engine->advance(40, {});
    EXPECT_EQ(engine->snapshot(), reference_advance(world, 40)) << name;
  }
}

}  // namespace petri
