#include "formats/rule_search.h"

#include <gmock/gmock.h>

#include <string>

#include "base/os/files.h"
#include "formats/pattern_file.h"
#include "life/pattern_builder.h"
#include "support/drift_rule.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

// The player's folder holds another rule called WireWorld, as release 2.0 put it there.
class ShadowedRule : public testing::Test {
 protected:
  ShadowedRule() { write_file(path_, text_); }

  const ScratchFolder rules_;
  const ScratchFolder patterns_;
  const std::string path_ = rules_ / "WireWorld.rule";
  const std::string text_ = std::string(drift_rule).replace(6, 5, "WireWorld");
  const RuleSearch search_{.user_folder = rules_ / "."};
  const Rule built_in_ = Rule::parse("WireWorld");
};

TEST_F(ShadowedRule, TheBuiltInOneIsFoundAgain) {
  EXPECT_EQ(search_.find("WireWorld"), built_in_);
  EXPECT_EQ(search_.find("wireworld"), built_in_);
  EXPECT_EQ(search_.under_free_name(built_in_), built_in_);
  EXPECT_EQ(read_file(path_, 1000), text_);
}

TEST_F(ShadowedRule, AFileThatThePlayerWroteStillTakesItsPlace) {
  write_file(path_, "# My own\n" + text_);
  EXPECT_EQ(search_.find("WireWorld").states(), 3);
}

TEST_F(ShadowedRule, WhoeverOpensAPatternIsToldOfAFileThatWasPassedOver) {
  const auto warnings_under = [&](const std::string& rule) {
    return read_pattern("x = 1, y = 1, rule = " + rule + "\no!", "a.rle", {.rules = search_})
        .warnings;
  };
  for (const char* const name : {"WireWorld", "wireworld"}) {
    const std::vector<std::string> warnings = warnings_under(name);
    ASSERT_EQ(warnings.size(), 1) << name;
    EXPECT_NE(warnings[0].find(".rule is passed over"), std::string::npos);
    EXPECT_NE(warnings[0].find("add a comment"), std::string::npos);
  }
  EXPECT_TRUE(warnings_under("Life").empty());
  write_file(path_, "# My own\n" + text_);
  EXPECT_TRUE(warnings_under("WireWorld").empty());
}

TEST_F(ShadowedRule, APatternOpensUnderTheRuleThatItWasSavedWith) {
  for (const Rule& rule : {load_rule_file(path_), built_in_}) {
    // The second folder has the other rule beside the pattern.
    for (const ScratchFolder* const folder : {&patterns_, &rules_}) {
      for (const char* const name : {"a.rle", "a.mc.gz", "a.petri"}) {
        const World world{.rule = rule, .cells = picture("12")};
        save_pattern(*folder / name, world, {});
        EXPECT_EQ(load_pattern(*folder / name, {.rules = search_}).world, world) << name;
      }
    }
  }
}

TEST(RuleNames, OnlyARuleThatBehavesOtherwiseGetsANewOne) {
  const ScratchFolder folder;
  const RuleSearch search{.user_folder = folder / "."};
  const auto name_for = [&](const std::string& text) {
    return read_pattern(text, "clipboard", {.rules = search}).world.rule.name();
  };
  const std::string drift(drift_rule);
  const std::string head = drift.substr(0, drift.find("a,b,c,b"));
  write_file(folder / "Drift.rule", drift);
  EXPECT_EQ(name_for(drift + "1 light\n"), "Drift");
  EXPECT_EQ(name_for(head + "0,1,0,1\na,b,c,b\n"), "Drift");
  EXPECT_EQ(name_for(head + "2,2,2,0\na,b,c,b\n"), "Drift-2");
  write_file(folder / "Drift-2.rule", "@RULE Drift-2\n@TABLE\nunfinished\n");
  EXPECT_EQ(name_for(head + "2,2,2,0\na,b,c,b\n"), "Drift-3");
  EXPECT_EQ(name_for(Rule::parse("WireWorld").file()->text), "WireWorld");
}

class OlderRuleFiles : public testing::Test {
 protected:
  const ScratchFolder folder_;
  const RuleSearch search_{.folders = {folder_ / "."}, .user_folder = folder_ / "mine"};
  const std::string table_ =
      "# Old\r\nn_states:3\r\nneighborhood:oneDimensional\r\nsymmetries:none\r\n0,1,0,2";
  const std::string tree_ =
      "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";
};

TEST_F(OlderRuleFiles, AreFoundAfterARuleFileThatHasATable) {
  write_file(folder_ / "Old.tree", tree_);
  EXPECT_EQ(search_.find("Old").states(), 2);
  write_file(folder_ / "Old.table", table_);
  write_file(folder_ / "Old.rule", "@RULE Old\n@ICONS\n");
  EXPECT_EQ(search_.find("Old").states(), 3);
  write_file(folder_ / "Old.rule", std::string(drift_rule).replace(6, 5, "Old"));
  EXPECT_EQ(search_.find("Old").name_of(2), "heavy");
}

TEST_F(OlderRuleFiles, TakeTheirColoursFromAFileBesideThem) {
  write_file(folder_ / "Old.table", table_);
  write_file(folder_ / "Old.colors", "# Mine\ngradient = 1 2 3 4 5 6\ncolor=2 7 8 9 red\n");
  EXPECT_EQ(search_.find("Old").colour_of(1), 0x010203U);
  EXPECT_EQ(search_.find("Old").colour_of(2), 0x070809U);
}

TEST_F(OlderRuleFiles, OpenAsARuleAndTravelWithAPattern) {
  write_file(folder_ / "Old.table", table_);
  const LoadedPattern loaded = load_pattern(folder_ / "Old.table", {.rules = search_});
  EXPECT_TRUE(loaded.is_only_a_rule);
  EXPECT_EQ(loaded.world.rule.name(), "Old");
  const World world{.rule = loaded.world.rule, .cells = picture("12")};
  EXPECT_EQ(read_pattern(write_pattern(rle_format, world).text, "elsewhere").world, world);
}

TEST_F(OlderRuleFiles, AFaultIsGivenWithItsOwnLine) {
  write_file(folder_ / "Old.table", table_ + "\n0,1,7,2");
  EXPECT_THAT(error_from([&] { search_.find("Old"); }),
              testing::HasSubstr("Old.table:6: there is no state 7"));
  write_file(folder_ / "Bare.tree", "");
  EXPECT_THAT(error_from([&] { search_.find("Bare"); }),
              testing::HasSubstr("Bare.tree:1: the tree has no"));
}

TEST(RuleNames, AFileMayHaveAKnownNameWithMarksAfterIt) {
  const std::string rule = std::string(drift_rule).replace(6, 5, "Conway--");
  EXPECT_EQ(read_pattern("x = 1, y = 1, rule = Conway--\nB!\n" + rule, "f").world.rule.name(),
            "Conway--");
}

}  // namespace
}  // namespace petri
