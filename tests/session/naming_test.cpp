// What going back and forth does to a board's name.

#include <gtest/gtest.h>

#include "session/boards.h"
#include "session/session.h"
#include "support/printing.h"

namespace petri {
namespace {

// A glider is drawn, runs for four generations, is named, and runs for four more.
Session named_glider() {
  Session session(board_of(""), {}, {.budget_bytes = 1 << 24});
  session.change(Edit{.added = picture(glider_rows)});
  session.advance(4);
  session.change(PatternInfo{.name = "Mine"});
  session.advance(4);
  return session;
}

Edit distant_block() {
  return {.added = picture("##/##").moved_to({-50, 50})};
}

TEST(Naming, RewindLeavesWhatCouldBeRedone) {
  Session session = named_glider();
  const SaveState named = session.document().save_state();
  session.change(distant_block());
  const World drawn = session.document().snapshot();
  session.undo();
  session.rewind();
  EXPECT_EQ(session.document().generation(), 0);
  EXPECT_EQ(session.document().facts().info.name, "Mine");
  EXPECT_EQ(session.document().save_state(), named);
  session.redo();
  session.redo();
  EXPECT_EQ(session.document().snapshot(), drawn);
}

TEST(Naming, UndoAfterARewindTakesBackTheDrawingAndNotTheName) {
  Session session = named_glider();
  session.rewind();
  session.undo();
  EXPECT_TRUE(session.document().snapshot().cells.empty());
  EXPECT_EQ(session.document().facts().info.name, "Mine");
  EXPECT_TRUE(session.document().save_state().has_unsaved_drawing());
}

TEST(Naming, TheNameStaysAllAlongTheTimeline) {
  Session session = named_glider();
  const SaveState named = session.document().save_state();
  session.rewind();
  for (const int generation : {8, 2}) {
    session.approach(generation);
    EXPECT_EQ(session.document().generation(), generation);
    EXPECT_EQ(session.document().facts().info.name, "Mine");
    EXPECT_EQ(session.document().save_state(), named);
  }
}

TEST(Naming, TheNameOutlastsANewCourseAfterARewind) {
  Session session = named_glider();
  session.rewind();
  session.change(distant_block());
  session.change(PatternInfo{.name = "Other"});
  session.advance(4);
  session.undo();
  EXPECT_EQ(session.document().facts().info.name, "Mine");
  session.undo();
  EXPECT_EQ(session.document().facts().info.name, "Mine");
  session.redo();
  session.redo();
  EXPECT_EQ(session.document().facts().info.name, "Other");
}

}  // namespace
}  // namespace petri
