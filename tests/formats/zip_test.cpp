#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "formats/gzip.h"
#include "formats/pattern_file.h"
#include "formats/zip_reader.h"
#include "formats/zip_writer.h"
#include "life/pattern_builder.h"
#include "support/drift_rule.h"
#include "support/errors.h"
#include "support/printing.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

using FilesToZip = std::vector<std::pair<std::string, std::string>>;

std::string zip_of(const FilesToZip& files) {
  std::string bytes;
  ZipWriter zip([&](std::string_view more) { bytes += more; });
  for (const auto& [name, text] : files) zip.add(name, text, std::chrono::system_clock::now());
  zip.finish();
  return bytes;
}

std::string zip_refusal(const std::string& bytes) {
  return error_from([&] { read_pattern(bytes, "a.zip"); });
}

// Changes a field of the first file, in both places that have it. `offset` is in its own header.
std::string with_field(std::string zip, std::size_t offset, const std::string& value) {
  zip.replace(zip.find("PK\x01\x02") + offset + 2, value.size(), value);
  return zip.replace(offset, value.size(), value);
}

const std::string drifting_cells = "x = 2, y = 1, rule = Drift\nAB!";

TEST(Zip, TextThatIsNoPatternIsPassedOver) {
  const std::string licence = "Anyone may copy this.\n";
  for (const char* name : {"b.txt", "readme-first.rle"}) {
    const std::string zip = zip_of({{"LICENSE", licence}, {name, "x = 2, y = 1\n2o!"}});
    EXPECT_EQ(read_pattern(zip, "a.zip").world.cells, picture("##")) << name;
  }
}

TEST(Zip, APatternOpensUnderTheRuleThatComesWithIt) {
  const LoadedPattern loaded = read_pattern(zip_of({{"__MACOSX/._a.rle", "\x05\x16"},
                                                    {"ReadMe.txt", "2o$2o!"},
                                                    {"Broken.rule", "@RULE Broken\n@TABLE\n?"},
                                                    {"Demo/a.RLE", drifting_cells},
                                                    {"Rules/Drift.rule", std::string(drift_rule)}}),
                                            "a.zip");
  EXPECT_EQ(loaded.world.cells, picture("12"));
  EXPECT_EQ(loaded.world.rule.name_of(2), "heavy");
  EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST(Zip, ItsRuleMayBeInTheOlderFiles) {
  const std::string table(drift_rule.substr(19, drift_rule.find("@NAMES") - 19));
  const std::string zip = zip_of(
      {{"a.rle", drifting_cells}, {"Drift.table", table}, {"Drift.colors", "color=2 1 2 3"}});
  EXPECT_EQ(read_pattern(zip, "a.zip").world.rule.colour_of(2), 0x010203U);
}

TEST(Zip, ThePatternMayBeGzippedOrHaveNoExtension) {
  std::string packed;
  GzipPacker packer([&](std::string_view bytes) { packed += bytes; });
  packer.write("2o$o!");
  packer.finish();
  for (const FilesToZip& files : {FilesToZip{{"notes.txt", "3o!"}, {"a.rle.gz", packed}},
                                  FilesToZip{{"index.html", "3o!"}, {"corner", "2o$o!"}}})
    EXPECT_EQ(read_pattern(zip_of(files), "a.zip").world.cells, picture("11/10"));
}

TEST(Zip, WhatIsNotOpenedOrRunIsNamed) {
  const LoadedPattern loaded = read_pattern(
      zip_of({{"more/b.rle", "3o!"}, {"init.lua", "g.run()"}, {"a.rle", "2o!"}, {"c.rle", "o!"}}),
      "a.zip");
  EXPECT_EQ(loaded.world.cells, picture("11"));
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("of its 3 patterns only a.rle was opened"),
                                           HasSubstr("does not run its script init.lua")));
}

TEST(Zip, NothingIsWrittenAndTheBoardIsSavedWithItsRule) {
  const ScratchFolder folder;
  const std::string path = folder / "a.zip";
  write_file(path, zip_of({{"../a.rle", drifting_cells}, {"Drift.rule", std::string(drift_rule)}}));
  const ReadOptions options{.rules = {.user_folder = folder / "rules"}};
  const World world = load_pattern(path, options).world;
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(as_path(folder / ".")), {}), 1);
  for (const char* const name : {"b.rle", "b.mc.gz", "b.petri"}) {
    save_pattern(folder / name, world, {});
    EXPECT_EQ(load_pattern(folder / name, options).world, world) << name;
  }
  // The window would install a rule that came alone.
  EXPECT_FALSE(read_pattern(zip_of({{"a.txt", std::string(drift_rule)}}), "a.zip").is_only_a_rule);
}

TEST(Zip, IsNeverSavedOver) {
  const LoadedPattern loaded = read_pattern(zip_of({{"a.rle", "o!"}}), "misnamed.rle");
  EXPECT_THAT(error_from([&] { require_lossless_replacement(loaded, "misnamed.rle"); }),
              HasSubstr("it is a zip file"));
  EXPECT_EQ(pattern_format_for("a.zip"), nullptr);
  EXPECT_TRUE(has_openable_extension("a.ZIP"));
}

TEST(Zip, AFaultNamesTheFileWithin) {
  EXPECT_THAT(zip_refusal(zip_of({{"in/a.rle", "x = 1, y = 1\noq!"}})),
              StartsWith("a.zip: in/a.rle:2:2: "));
  EXPECT_THAT(zip_refusal(zip_of({{"a.rle", drifting_cells}, {"Drift.table", "\nn_states:1"}})),
              HasSubstr("a.zip: Drift.table:2: n_states"));
}

TEST(Zip, OneThatCannotBeOpenedSaysWhy) {
  const std::string zip = zip_of({{"a.rle", "2o$2o!"}});
  EXPECT_THAT(zip_refusal(zip_of({})), HasSubstr("no pattern"));
  EXPECT_THAT(zip_refusal(zip_of({{"a.py", "2o$2o!"}})), HasSubstr("Golly's scripts"));
  EXPECT_THAT(zip_refusal(zip_of({{"Drift.rule", std::string(drift_rule)}})),
              HasSubstr("rules but no pattern"));
  EXPECT_THAT(zip_refusal(zip_of({{"a.rle", zip}})), HasSubstr("within a zip file"));
  EXPECT_THAT(zip_refusal(with_field(zip, 6, "\x01")), HasSubstr("a.rle has a password"));
  EXPECT_THAT(zip_refusal(with_field(zip, 8, "\x0E")), HasSubstr("other than deflate"));
}

TEST(Zip, DamageIsNeverReadAsCells) {
  const std::string zip = zip_of({{"a.rle", "2o$2o$2o!"}});
  for (std::size_t size = 4; size < zip.rfind("PK\x05\x06"); ++size)
    EXPECT_THAT(zip_refusal(zip.substr(0, size)), HasSubstr("damaged or cut short")) << size;
  EXPECT_THAT(zip_refusal(with_field(zip, 14, "sum!")), HasSubstr("damaged"));
  for (const char* const false_size : {"\x05", "\x20"})
    EXPECT_THAT(zip_refusal(with_field(zip, 22, false_size)), HasSubstr("damaged"));
}

TEST(Zip, TheLimitHoldsForItsFilesTogether) {
  EXPECT_THAT(zip_refusal(with_field(zip_of({{"a.rle", "o!"}}), 25, "\x11")),
              HasSubstr("more than 256 MiB, the limit for a zip file"));
  EXPECT_THAT(zip_refusal(with_field(zip_of({{"A.rule", "?"}, {"a.rle", "o!"}}), 25, "\x05")),
              HasSubstr("A.rule is over the limit of 64"));
  const std::string text(100'000, 'o');
  ZipReader zip(zip_of({{"a", text}, {"b", text}}), "a.zip", 150'000);
  EXPECT_TRUE(zip.unpack("a", text.size()) == text);
  EXPECT_THAT(error_from([&] { zip.unpack("b", text.size()); }),
              HasSubstr("the limit for a zip file"));
}

}  // namespace
}  // namespace petri
