#include "analysis/object_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "life/pattern_builder.h"

namespace petri::analysis {
namespace {

struct NamedObject {
  std::string_view name;
  std::string_view picture;
};

constexpr auto named_objects = std::to_array<NamedObject>({
    {"block", "##/##"},
    {"beehive", ".##/#..#/.##"},
    {"loaf", ".##/#..#/.#.#/..#"},
    {"boat", "##/#.#/.#"},
    {"ship", "##/#.#/.##"},
    {"tub", ".#/#.#/.#"},
    {"pond", ".##/#..#/#..#/.##"},
    {"long boat", "##/#.#/.#.#/..#"},
    {"long ship", "##/#.#/.#.#/..##"},
    {"barge", ".#/#.#/.#.#/..#"},
    {"long barge", ".#/#.#/.#.#/..#.#/...#"},
    {"mango", ".##/#..#/.#..#/..##"},
    {"eater 1", "##/#.#/..#/..##"},
    {"snake", "##.#/#.##"},
    {"aircraft carrier", "##/#..#/..##"},
    {"shillelagh", "##/#..##/.##.#"},
    {"integral sign", "...##/..#.#/..#/#.#/##"},
    {"hat", "..#/.#.#/.#.#/##.##"},
    {"boat-tie", ".#/#.#/.##/...##/...#.#/....#"},
    {"ship-tie", "##/#.#/.##/...##/...#.#/....##"},
    {"half-bakery", ".##/#..#/.#.#/..#.##/...#..#/....#.#/.....#"},
    {"bi-pond", ".##/#..#/#..#/.##.##/...#..#/...#..#/....##"},
    {"paperclip", "..##/.#..#/.#.##/##.#/#..#/.##"},
    {"blinker", "###"},
    {"toad", ".###/###"},
    {"beacon", "##/##/..##/..##"},
    {"clock", "..#/#.#/.#.#/.#"},
    {"pulsar",
     "..###...###//#....#.#....#/#....#.#....#/#....#.#....#/..###...###//"
     "..###...###/#....#.#....#/#....#.#....#/#....#.#....#//..###...###"},
    {"pentadecathlon", "..#....#/##.####.##/..#....#"},
    {"figure eight", "###/###/###/...###/...###/...###"},
    {"glider", ".#/..#/###"},
    {"lightweight spaceship", ".#..#/#/#...#/####"},
    {"middleweight spaceship", "...#/.#...#/#/#....#/#####"},
    {"heavyweight spaceship", "...##/.#....#/#/#.....#/######"},
});

}  // namespace

ObjectNames::ObjectNames() {
  for (const NamedObject& object : named_objects) {
    const Shape shape = shape_of(cells_of(picture(object.picture)));
    names_[key_of(find_cycle(shape, Rule(), false).value())] = object.name;
  }
}

ObjectNames::Key ObjectNames::key_of(const Cycle& object) {
  Shape least = object.phases.front().shape;
  for (const Cycle::Phase& phase : object.phases) {
    least = std::min(least, least_orientation(phase.shape));
  }
  return {object.period(), least};
}

std::string ObjectNames::name_of(const Cycle& object) const {
  if (const auto known = names_.find(key_of(object)); known != names_.end()) {
    return std::string(known->second);
  }
  if (object.moves()) return fmt::format("period-{} spaceship", object.period());
  if (object.period() > 1) return fmt::format("period-{} oscillator", object.period());
  return fmt::format("{}-cell still life", object.cells_at(0, {}).size());
}

}  // namespace petri::analysis
