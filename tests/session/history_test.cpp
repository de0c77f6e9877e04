#include "session/history/history.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <map>

#include "session/boards.h"
#include "support/fixed_cases.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

constexpr std::size_t ample_bytes = std::size_t{1} << 28;

// `tick_seconds` is how long all work seems to take: the longer, the more keyframes.
History history_of(const NewBoard& board, std::size_t budget_bytes = ample_bytes,
                   double tick_seconds = 0) {
  return {board, EngineOptions(), {budget_bytes, [now = 0.0, tick_seconds]() mutable {
                                     return now += tick_seconds;
                                   }}};
}

World world_in(History& history) {
  return history.document().snapshot();
}

Edit block_at(CellPoint corner) {
  return {.added = picture("11/11").moved_to(corner)};
}

int any_from(int from, int to) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(from, to + 1));
}

Change any_change() {
  const CellRect area{any_from(-20, 20), any_from(-20, 20), any_from(1, 20), any_from(1, 20)};
  const Pattern cells = Soup(0.4, any_from(0, 999)).pattern(area);
  const CellSize size{any_from(4, 50), any_from(4, 50)};
  switch (any_from(0, 6)) {
    case 0:
      return Edit{.cleared = area, .added = cells.translated({3, 1})};
    case 1:
      return Edit{.erased = cells};
    case 2:
      return Edit{.toggled = cells};
    case 3:
      return Rule::parse(*rc::gen::element<std::string>("Life", "HighLife", "345/2/4", "B013/S23"));
    case 4:
      return Reshape{Topology::torus(size), true};
    case 5:
      return Reshape{*rc::gen::element(Topology::plane(), Topology::dead_edges(size))};
    default:
      return Edit{.added = cells};
  }
}

void any_run_is_undone_and_redone() {
  History history = history_of(soup_board({32, 24}), ample_bytes, 1);
  const World start = world_in(history);
  std::vector<World> before_changes;
  for (int count = any_from(1, 25); count > 0; --count) {
    if (any_from(0, 1) == 0) {
      history.advance(any_from(1, 40));
    } else {
      const Change change = any_change();
      if (!is_refit(change)) before_changes.push_back(world_in(history));
      history.change(change);
    }
  }
  const World result = world_in(history);
  for (std::size_t left = before_changes.size(); left > 0; --left) {
    history.undo();
    RC_ASSERT(world_in(history) == before_changes[left - 1]);
  }
  history.undo();
  RC_ASSERT(!history.can_undo() && history.document().generation() == 0);
  // Refits alone are nothing to undo.
  RC_ASSERT(world_in(history) == start || history.document().facts().fits_window);
  while (history.can_redo()) history.redo();
  RC_ASSERT(world_in(history) == result);
}

void the_last_edit_is_what_rewind_gives() {
  History history = history_of(soup_board({32, 24}), ample_bytes, any_from(0, 1));
  for (int count = any_from(1, 20); count > 0; --count) {
    const int choice = any_from(0, 8);
    if (choice <= 2) history.advance(any_from(1, 9));
    if (choice == 3 || choice == 4) history.change(any_change());
    if (choice == 5) history.change(PatternInfo{.name = std::to_string(count)});
    if (choice == 6) history.undo();
    if (choice == 7) history.redo();
    if (choice == 8) history.approach(history.document().generation() - any_from(1, 9));
  }
  const World present = world_in(history);
  const World* const kept = history.document().at_last_edit();
  const bool is_kept = kept != nullptr;
  const World expected = is_kept ? *kept : present;
  history.rewind();
  RC_ASSERT(world_in(history) == expected);
  RC_ASSERT(is_kept == (expected.generation != present.generation));
}

TEST(History, AFeedingWhoseGenerationFailsLeavesNoCells) {
  const World start{.cells = picture("###").moved_to({0, max_coordinate})};
  History history = history_of({start});
  history.feed(std::make_shared<Feeder::element_type>([](auto) { return block_at({}); }), {});
  EXPECT_THROW(history.advance(1), Error);
  EXPECT_EQ(world_in(history), start);
}

TEST(History, FeedingsAreReplayedExactlyAndForgottenOldestFirstToKeepTheBudget) {
  constexpr std::size_t budget_bytes = 200'000;
  const auto feeder = std::make_shared<Feeder::element_type>([](const FeedingTime& time) {
    return Edit{.added =
                    Soup(0.4, static_cast<std::uint64_t>(time.to_seconds)).pattern({-4, -4, 8, 8})};
  });
  History history = history_of(soup_board({32, 24}), budget_bytes, 0.0001);
  std::map<BigCount, World> seen;
  for (int feeding = 0; feeding < 3000; ++feeding) {
    if (feeding == 40) history.change(block_at({9, 9}));
    history.feed(feeder, {.to_seconds = static_cast<double>(feeding)});
    history.advance(1 + feeding % 3);
    seen[history.document().generation()] = world_in(history);
  }
  const Timeline timeline = history.timeline();
  EXPECT_LE(history.memory_bytes(), 1.05 * budget_bytes);
  EXPECT_GT(timeline.first, 1000);
  ASSERT_GT(timeline.last - timeline.first, 100);
  for (auto moment = seen.rbegin(); moment->first >= timeline.first; std::advance(moment, 7)) {
    history.approach(moment->first);
    ASSERT_EQ(world_in(history), moment->second);
  }
}

// The same by replay alone or nearly so, under a budget that forgets the oldest changes.
void any_run_is_exact_within_a_small_budget() {
  const std::size_t budget_bytes = any_from(8'000, 60'000);
  History history = history_of(soup_board({32, 24}), budget_bytes, any_from(0, 3) * 0.001);
  std::vector<World> seen{world_in(history)};
  for (int count = 0; count < 60; ++count) {
    const int action = any_from(0, 9);
    if (action < 3) {
      history.change(any_change());
    } else if (action < 7) {
      for (int left = any_from(1, 4); left > 0; --left) {
        history.advance(1);
        seen.push_back(world_in(history));
      }
    } else {
      if (action == 7) history.undo();
      if (action == 8) history.redo();
      if (action == 9) history.approach(any_from(0, 60));
      RC_ASSERT(std::ranges::find(seen, world_in(history)) != seen.end());
    }
    seen.push_back(world_in(history));
    RC_ASSERT(history.memory_bytes() <= budget_bytes);
    RC_ASSERT(history.timeline().first <= history.document().generation());
    RC_ASSERT(history.timeline().last >= history.document().generation());
  }
}

TEST(History, AnyRunOfEditsAndStepsIsUndoneAndRedoneExactly) {
  use_fixed_cases();
  EXPECT_TRUE(rc::check(any_run_is_undone_and_redone));
  EXPECT_TRUE(rc::check(any_run_is_exact_within_a_small_budget));
}

TEST(History, TheBoardKeptFromTheLastEditIsWhatRewindGives) {
  use_fixed_cases();
  EXPECT_TRUE(rc::check(the_last_edit_is_what_rewind_gives));
}

TEST(History, EveryGenerationOfTheRunCanBeGoneBackTo) {
  for (const double tick_seconds : {0.0, 0.004}) {
    History history = history_of(soup_board({24, 20}), ample_bytes, tick_seconds);
    std::vector<World> expected{world_in(history)};
    for (int generation = 0; generation < 70; ++generation) {
      history.advance(1);
      expected.push_back(reference_advance(expected.back(), 1));
    }
    for (int generation = 69; generation >= 0; --generation) {
      history.approach(generation);
      ASSERT_EQ(world_in(history), expected[generation]);
      ASSERT_EQ(history.timeline().last, 70);
    }
  }
}

TEST(History, TheTimelineLeadsThroughEditsBothWays) {
  History history = history_of(board_of(glider_rows));
  history.advance(10);
  history.change(block_at({-20, -20}));
  history.advance(10);
  const World end = world_in(history);
  history.approach(9);
  EXPECT_EQ(world_in(history).cells.population(), 5);
  history.approach(20);
  EXPECT_EQ(world_in(history), end);

  history.undo();
  EXPECT_EQ(history.timeline().last, 10) << "an edit that was undone is off the timeline";
}

TEST(History, PlayingOnAfterAnUndoLeavesTheRedo) {
  History history = history_of(board_of(glider_rows));
  history.change(block_at({-20, -20}));
  history.advance(8);
  const World edited = world_in(history);
  history.undo();
  history.advance(100);
  history.redo();
  EXPECT_EQ(world_in(history), edited);

  history.undo();
  history.change(block_at({-30, -30}));
  EXPECT_FALSE(history.can_redo());
}

TEST(History, RewindGoesToTheLastEditAndKeepsTheSizeOfTheWindow) {
  History history = history_of(board_of(glider_rows, Topology::torus({30, 30})));
  history.advance(4);
  history.change(block_at({-10, -10}));
  World expected = world_in(history);
  history.advance(7);
  expected.topology = Topology::torus({60, 40});
  history.change(Reshape{expected.topology, true});
  history.advance(7);
  history.rewind();
  EXPECT_EQ(world_in(history), expected);
}

TEST(History, RefitsAreUndoneAndRedoneWithTheChangeBeforeThem) {
  History history = history_of(soup_board({30, 30}));
  const World start = world_in(history);
  history.change(block_at({0, 0}));
  for (int side = 29; side > 20; --side)
    history.change(Reshape{Topology::torus({side, side}), true});
  history.undo();
  EXPECT_EQ(world_in(history), start);
  history.redo();
  EXPECT_EQ(history.document().topology().size.width, 21);
}

TEST(History, RedoReturnsToAMomentBetweenTwoRefits) {
  History history = history_of(soup_board({30, 30}));
  for (const int side : {28, 26}) {
    history.change(Reshape{Topology::torus({side, side}), true});
    history.advance(4);
  }
  history.approach(2);
  const World between = world_in(history);
  history.undo();
  history.redo();
  EXPECT_EQ(world_in(history), between);
}

TEST(History, ANewNameIsUndoneAndRedoneAcrossARefit) {
  History history = history_of(soup_board({30, 30}));
  history.change(PatternInfo{.name = "named"});
  history.change(Reshape{Topology::torus({40, 30}), true});
  history.undo();
  EXPECT_EQ(history.document().facts().info.name, "");
  history.redo();
  EXPECT_EQ(history.document().facts().info.name, "named");
}

TEST(History, UndoStopsWhereTheStartOfAJoinedChangeWasForgotten) {
  History history = history_of(board_of(glider_rows), 10'000, 1);
  history.change(Edit{.added = Soup(0.5, 1).pattern({0, 0, 512, 512})});
  history.change(Edit{.cleared = {0, 0, 512, 512}, .added = picture(glider_rows)});
  while (!history.can_undo()) history.advance(1);
  const World start = world_in(history);
  history.change(Reshape{.topology = Topology::torus({9, 9}), .came_with_rule = true});
  history.undo();
  EXPECT_EQ(world_in(history), start);
}

TEST(History, ACancelledUndoKeepsTheBoardAndCanBeTriedAgain) {
  History history = history_of(soup_board({30, 30}));
  history.advance(500);
  const World before = world_in(history);
  history.change(block_at({0, 0}));
  history.advance(1);
  const World after = world_in(history);
  EXPECT_THROW(history.undo(Checkpoint([](double done) { return done < 0.3; })), Cancelled);
  EXPECT_EQ(world_in(history), after);
  history.undo();
  EXPECT_EQ(world_in(history), before);
}

TEST(History, ASoupTooLargeForKeyframesIsReplayedFromItsRecipe) {
  History history = history_of(soup_board({512, 512}), 10'000, 1);
  history.advance(5);
  const World earlier = world_in(history);
  history.advance(5);
  EXPECT_THAT(history.take_warning(), testing::HasSubstr("too large"));
  history.approach(5);
  EXPECT_EQ(world_in(history), earlier);
  EXPECT_EQ(history.take_warning(), "");
}

TEST(History, SaysWhenAChangeIsTooLargeToUndo) {
  History history = history_of(board_of(glider_rows), 10'000);
  history.change(Edit{.added = Soup(0.5, 1).pattern({0, 0, 512, 512})});
  EXPECT_FALSE(history.can_undo());
  EXPECT_THAT(history.take_warning(), testing::HasSubstr("cannot be undone"));
}

TEST(History, SaysThatAChangeCannotBeUndoneEvenAfterAMilderWarning) {
  History history = history_of(soup_board({512, 512}), 10'000, 1);
  history.advance(5);
  ASSERT_THAT(history.take_warning(), testing::HasSubstr("will be slow"));
  history.change(Edit{.added = Soup(0.5, 1).pattern(CellRect::centred({512, 512}))});
  EXPECT_THAT(history.take_warning(), testing::HasSubstr("cannot be undone"));
  history.change(block_at({0, 0}));
  EXPECT_EQ(history.take_warning(), "");
}

TEST(History, MemoryStopsGrowingInALongRun) {
  History history = history_of(board_of(glider_rows, Topology::torus({16, 16})), ample_bytes, 1);
  for (int batch = 0; batch < 6000; ++batch) history.advance(64);
  const double bytes = history.memory_bytes();
  for (int batch = 0; batch < 4000; ++batch) history.advance(64);
  EXPECT_EQ(history.memory_bytes(), bytes);
  EXPECT_EQ(history.timeline().first, 0);
}

}  // namespace
}  // namespace petri
