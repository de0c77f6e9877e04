#include "patterns/glossary.h"

#include <gmock/gmock.h>

#include <functional>
#include <map>
#include <set>

#include "analysis/analysis.h"
#include "analysis/census.h"
#include "life/differences.h"
#include "life/pattern_builder.h"
#include "patterns/classics.h"
#include "patterns/running.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

// A word's example, and the questions that the captions answer.
struct Shown {
  World world;

  // The reference is too slow for a long run.
  Pattern at(int generation) const {
    return (generation <= 100 ? reference_advance(world, generation) : advanced(world, generation))
        .cells;
  }
  BigCount count_at(int generation) const { return at(generation).population(); }
  Identity identity_at(int generation) const {
    return identify({.rule = world.rule, .cells = at(generation)});
  }
  bool is(PatternKind kind, std::uint64_t period) const {
    const Identity identity = identity_at(0);
    return identity.kind == kind && identity.period == period;
  }
  bool flies(std::uint64_t period, CellPoint by) const {
    return is(PatternKind::Spaceship, period) && identity_at(0).displacement == by;
  }
  // The cells that are not the same in all of these generations.
  Pattern rotor(int period) const {
    Pattern changing;
    for (int generation = 1; generation < period; ++generation)
      changing = blended(changing, differences(at(0), at(generation)), Blend::Or);
    return changing;
  }
  bool is_first_at(int generation, const std::function<bool(const Pattern&)>& test) const {
    return test(at(generation)) && !test(at(generation - 1));
  }
  bool ends_as(const Pattern& cells, int generation) const {
    return is_first_at(generation, [&](const Pattern& now) { return now == cells; });
  }
};

std::uint64_t number_of(std::string_view name, const Pattern& cells) {
  for (const CensusEntry& object : census({.cells = cells}).objects) {
    if (object.name == name) return object.count;
  }
  return 0;
}

bool is_still(const Pattern& cells) {
  return !cells.empty() && cells_after(cells, 1) == cells;
}

bool has_period_two(const Pattern& cells) {
  return cells_after(cells, 2) == cells;
}

bool has_shape_of(const Pattern& cells, const Pattern& other) {
  return cells.moved_to({}) == other.moved_to({});
}

std::optional<CellPoint> heading_of(const Pattern& cells) {
  return identify({.cells = cells}).displacement;
}

Pattern idle_snark() {
  return cropped(cells_after(classic_named("Snark"), 300), classic_named("Snark").bounds());
}

using Proofs = std::map<std::string_view, bool (*)(const Shown&)>;
using enum PatternKind;

// clang-format off
Proofs proofs_of_basics() {
  return {
      {"Generation", [](const Shown& s) { return has_shape_of(s.at(1), turned_clockwise(s.at(0))) && s.at(1) != s.at(0); }},
      {"Neighbour", [](const Shown& s) { return s.count_at(0) == 1 && s.at(1) == picture("###/#.#/###").moved_to({-1, -1}); }},
      {"Birth", [](const Shown& s) { return s.count_at(0) == 3 && s.at(1) == picture("##/##"); }},
      {"Underpopulation", [](const Shown& s) { return s.count_at(1) + 2 == s.count_at(0) && s.ends_as({}, 4); }},
      {"Overpopulation", [](const Shown& s) { return s.count_at(0) == 9 && cropped(s.at(1), s.at(0).bounds()) == picture("#.#//#.#"); }},
      {"Population", [](const Shown& s) { return s.count_at(0) == 48 && s.count_at(1) == 56 && s.count_at(2) == 72 && s.count_at(3) == 48; }},
      {"Bounding box", [](const Shown& s) { return s.at(0).bounds().size() == CellSize{10, 3} && s.rotor(15).bounds().width == 16; }},
      {"Soup", [](const Shown& s) { return s.count_at(0) == 82 && s.is_first_at(109, has_period_two); }},
      {"Ash", [](const Shown& s) {
         return s.is_first_at(109, has_period_two) &&
                differences(s.at(109), s.at(110)).population() == 4 * number_of("Blinker", s.at(109)); }},
      {"Torus", [](const Shown& s) { return s.world.topology == Topology::torus({12, 12}) && s.at(48) == s.at(0) && s.at(24) != s.at(0); }},
      {"Predecessor", [](const Shown& s) { return s.count_at(0) == 6 && !is_still(s.at(0)) && s.identity_at(1).name == "Beehive"; }},
      {"Symmetry", [](const Shown& s) { return is_settled(s.at(180)) && has_shape_of(s.at(180), flipped_left_right(s.at(180))); }},
      {"Still life", [](const Shown& s) { return s.is(StillLife, 1); }},
      {"Pseudo still life", [](const Shown& s) { return is_still(s.at(0)) && is_still(cropped(s.at(0), {0, 0, 2, 2})) && is_still(cropped(s.at(0), {3, 0, 2, 2})); }},
      {"Induction coil", [](const Shown& s) { return is_still(s.at(0)) && !is_still(cropped(s.at(0), {0, 0, 4, 2})) && !is_still(cropped(s.at(0), {0, 3, 4, 2})); }},
      {"Honey farm", [](const Shown& s) { return s.count_at(0) == 7 && s.is_first_at(14, is_still) && number_of("Beehive", s.at(14)) == 4; }},
  };
}

Proofs proofs_of_oscillators() {
  return {
      {"Oscillator", [](const Shown& s) { return s.is(Oscillator, 8); }},
      {"Period", [](const Shown& s) { return s.is(Oscillator, 15); }},
      {"Phase", [](const Shown& s) { return s.is(Oscillator, 2) && s.count_at(0) == 6 && s.count_at(1) == 6; }},
      {"Rotor", [](const Shown& s) { return s.is(Oscillator, 4) && s.rotor(4).bounds() == CellRect{4, 4, 4, 4}; }},
      {"Stator", [](const Shown& s) { return s.is(Oscillator, 2) && s.rotor(2).population() == 2 && only_in_first(s.at(0), s.rotor(2)).population() == 6; }},
      {"Heat", [](const Shown& s) { return s.is(Oscillator, 2) && s.rotor(2).population() == 4 && s.count_at(0) == s.count_at(1); }},
      {"Volatility", [](const Shown& s) { return s.is(Oscillator, 8) && only_in_first(s.at(0), s.rotor(8)).empty(); }},
      {"Phoenix", [](const Shown& s) { return s.is(Oscillator, 2) && s.count_at(0) == 12 && s.count_at(1) == 12 && s.rotor(2).population() == 24; }},
      {"Billiard table", [](const Shown& s) { return s.is(Oscillator, 7) && cropped(s.rotor(7), s.at(0).bounds().grown(-2)) == s.rotor(7); }},
      {"Traffic light", [](const Shown& s) { return s.is_first_at(9, has_period_two) && number_of("Blinker", s.at(9)) == 4; }},
      {"Spark", [](const Shown& s) { return s.flies(4, {-2, 0}) && cropped(s.at(0), {0, 0, 9, 1}).population() == 1 && s.at(1).bounds().y > 0; }},
      {"Shuttle", [](const Shown& s) {
         const CellRect middle{5, 0, 12, 7};
         return s.is(Oscillator, 30) && has_shape_of(cropped(s.at(15), middle), flipped_left_right(cropped(s.at(0), middle))); }},
      {"Hassler", [](const Shown& s) { return s.is(Oscillator, 9) && identify({.cells = cropped(s.at(0), {5, 4, 10, 3})}).period == 15U; }},
  };
}

Proofs proofs_of_travellers() {
  return {
      {"Spaceship", [](const Shown& s) { return s.flies(10, {0, -1}); }},
      {"Glider", [](const Shown& s) { return s.count_at(0) == 5 && s.flies(4, {-1, -1}); }},
      {"Lightweight spaceship", [](const Shown& s) { return s.flies(4, {-2, 0}); }},
      {"Speed of light", [](const Shown& s) { return s.flies(1, {-1, 0}); }},
      {"Orthogonal", [](const Shown& s) { return s.flies(7, {0, -2}); }},
      {"Diagonal", [](const Shown& s) { return s.flies(4, {-1, -1}); }},
      {"Knightship", [](const Shown& s) { return s.flies(6, {-1, -2}); }},
      {"Glide symmetry", [](const Shown& s) { return has_shape_of(s.at(2), flipped_top_bottom(s.at(0))) && !has_shape_of(s.at(2), s.at(0)); }},
      {"Tagalong", [](const Shown& s) {
         const Pattern ships = cropped(s.at(0), {0, 0, 5, 9});
         return s.flies(12, {-6, 0}) && number_of("Lightweight spaceship", ships) == 2 && heading_of(ships) == CellPoint{-2, 0} &&
                identify({.cells = only_in_first(s.at(0), ships)}).kind != Spaceship; }},
      {"Gun", [](const Shown& s) { return s.is(Gun, 30) && s.count_at(90) == s.count_at(60) + 5; }},
      {"Puffer", [](const Shown& s) { return s.is(Puffer, 8) && s.count_at(88) == s.count_at(80) + 3; }},
      {"Rake", [](const Shown& s) { return s.is(Puffer, 20) && s.identity_at(0).is_rake && s.count_at(220) == s.count_at(200) + 5; }},
      {"Switch engine", [](const Shown& s) {
         return only_in_first(transposed(s.at(0)).translated({1, -9}), s.at(48)).empty() &&
                only_in_first(s.at(0).translated({-8, -8}), s.at(96)).empty() && s.identity_at(0).kind == Stabilises; }},
      {"Infinite growth", [](const Shown& s) { return s.count_at(0) == 10 && s.is(Puffer, 288); }},
      {"Breeder", [](const Shown& s) { return s.count_at(16000).to_double() > 3.7 * s.count_at(8000).to_double(); }},
      {"Spacefiller", [](const Shown& s) {
         const Pattern middle = cropped(s.at(72), {3, 3, 20, 20});
         return s.at(72).bounds() == s.at(0).bounds().grown(36) && middle.population() == 200 &&
                differences(middle, middle.translated({2, 1})).population() < 60 &&
                cropped(s.at(73), {3, 3, 20, 20}) == middle; }},
      {"Methuselah", [](const Shown& s) { return s.count_at(0) == 5 && s.is_first_at(1103, is_settled); }},
      {"Diehard", [](const Shown& s) { return s.count_at(0) == 7 && s.ends_as({}, 130); }},
      {"Fuse", [](const Shown& s) { return s.count_at(10) + 10 == s.count_at(0) && s.ends_as(picture("##/##"), 16); }},
      {"Wick", [](const Shown& s) {
         const CellRect middle{-5, -6, 10, 12};
         return s.at(5) == s.at(0) && s.at(1) != s.at(0) && cropped(s.at(1), middle) == cropped(s.at(0).translated({1, 0}), middle); }},
      {"Agar", [](const Shown& s) { return s.at(2) == s.at(0) && s.at(1) != s.at(0) && s.count_at(0) == 72; }},
  };
}

Proofs proofs_of_machines() {
  return {
      {"Eater", [](const Shown& s) { return number_of("Glider", s.at(0)) == 1 && s.ends_as(classic_named("Eater 1"), 16); }},
      {"Catalyst", [](const Shown& s) { return s.count_at(0) == 10 && s.ends_as(classic_named("Block"), 7); }},
      {"Reflector", [](const Shown& s) {
         return heading_of(differences(s.at(0), idle_snark())) == CellPoint{1, -1} &&
                heading_of(differences(s.at(90), idle_snark())) == CellPoint{1, 1}; }},
      {"Recovery time", [](const Shown& s) {
         const Pattern gliders = differences(s.at(130), idle_snark());
         return gliders.population() == 10 && heading_of(gliders) == CellPoint{1, 1} &&
                only_in_first(gliders, cells_after(gliders, 43)).population() == 5; }},
      {"Herschel", [](const Shown& s) { return s.count_at(0) == 7 && s.is_first_at(128, is_settled) && s.identity_at(0).escaping_ships == 2; }},
      {"Conduit", [](const Shown& s) {
         const Pattern herschel = cropped(s.at(0), {9, 10, 3, 4});
         return has_shape_of(herschel, classic_named("Herschel")) &&
                has_shape_of(cropped(s.at(77), {32, 0, 9, 12}), flipped_top_bottom(herschel)); }},
      {"Synthesis", [](const Shown& s) { return number_of("Glider", s.at(0)) == 3 && s.identity_at(48).name == "Pulsar"; }},
      {"Annihilation", [](const Shown& s) { return number_of("Glider", s.at(0)) == 2 && s.ends_as({}, 20); }},
      {"Kickback", [](const Shown& s) {
         return number_of("Glider", s.at(0)) == 2 && heading_of(cropped(s.at(0), {0, 0, 3, 3})) == CellPoint{1, 1} &&
                s.count_at(56) == 5 && heading_of(s.at(56)) == CellPoint{-1, -1}; }},
      {"Boat-bit", [](const Shown& s) {
         const CellRect place{14, 12, 9, 9};
         return number_of("Glider", s.at(0)) == 2 && s.identity_at(80).name == "Snake" &&
                identify({.cells = only_in_first(cropped(s.at(32), place), s.at(80))}).name == "Boat"; }},
      {"Rulestring", [](const Shown& s) { return only_in_first(s.at(30), s.at(60)).empty() && s.count_at(60) > s.count_at(30); }},
      {"Replicator", [](const Shown& s) { return s.at(12) == blended(s.at(0).translated({-2, -2}), s.at(0).translated({2, 2}), Blend::Or); }},
      {"Isotropic rule", [](const Shown& s) { return s.world.rule == Rule::parse("tlife") && s.is(Spaceship, 5); }},
  };
}
// clang-format on

TEST(Glossary, EveryExampleDoesWhatItsCaptionSays) {
  Proofs proofs;
  for (const auto more :
       {proofs_of_basics, proofs_of_oscillators, proofs_of_travellers, proofs_of_machines})
    proofs.merge(more());
  EXPECT_GE(glossary().size(), 60U);
  EXPECT_EQ(proofs.size(), glossary().size());
  for (const GlossaryEntry& entry : glossary()) {
    ASSERT_TRUE(proofs.contains(entry.word)) << entry.word;
    EXPECT_TRUE(proofs[entry.word]({entry.example.world()})) << entry.word << ": " << entry.caption;
  }
}

TEST(Glossary, EachNameFindsItsOwnEntryFirst) {
  for (const GlossaryEntry& entry : glossary()) {
    EXPECT_EQ(search_glossary(entry.word).at(0), &entry) << entry.word;
    for (const std::string_view name : split(entry.other_words, ","))
      EXPECT_EQ(find_word(name), &entry) << name;
  }
}

TEST(Glossary, AWordIsFoundAsPeopleTypeIt) {
  for (const char* const query : {"eater", " EATERS ", "What is an eater?", "eat", "fishh"})
    EXPECT_EQ(search_glossary(query).at(0)->word, "Eater") << query;
  EXPECT_EQ(find_word("still-lifes"), find_word("still life"));
  EXPECT_EQ(search_glossary("glossary").size(), glossary().size());
  for (const char* const query : {"", "ea", "ater", "what is", "zzz"})
    EXPECT_THAT(search_glossary(query), testing::IsEmpty()) << query;
}

}  // namespace
}  // namespace petri
