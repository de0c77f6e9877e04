#pragma once

#include <cstdint>
#include <memory>

#include "engine_suite.h"
#include "engines/packed/tile.h"
#include "life/edit.h"

namespace petri {

inline constexpr std::int64_t tile = packed::tile_side;

// The packed and byte engines, given the same work. On boards too large for the reference, the
// byte engine, which the suite holds to the reference, stands in.
struct Twins {
  explicit Twins(const World& world, int threads = 1)
      : packed(make_engine(world, {&packed_engine, Workers(threads)})),
        byte(make_engine(world, {&byte_engine})) {}

  void edit(const Edit& change) const {
    apply(*packed, change);
    apply(*byte, change);
  }

  void expect_equal_after(int generations) const {
    packed->advance(generations, {});
    byte->advance(generations, {});
    expect_holds(*packed, byte->snapshot());
  }

  std::unique_ptr<Engine> packed;
  std::unique_ptr<Engine> byte;
};

}  // namespace petri
