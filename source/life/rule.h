#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.h"

namespace petri {

// How a rule's cells are meant to be laid out. All are stored as squares. Hexagons lack the
// north-east and south-west neighbours; triangles point up and down by turns.
enum class Grid { Square, Hexagonal, Triangular };

// The further states in which builders annotate a two-state pattern. See rules/marked_rule.h.
enum class Marks { None, History, Super };

struct DecisionTree;

// What a rule that comes from a .rule file needs in order to be made again.
struct RuleFileText {
  std::string text;
  bool is_widely_known = false;  // Whether others are likely to have it.
};

// A cell and those around it, as far as its rule reaches, in rows of a byte a cell.
struct Surroundings {
  const std::uint8_t* centre;
  std::int64_t stride;
  // Whether x + y is odd, counted from a board's top left, or else from 0,0. Only triangles care.
  bool is_odd_place = false;

  std::uint8_t at(int dx, int dy) const { return centre[dy * stride + dx]; }
};

// One rule of some family. Each family is a subclass in rules/. A cell in state 0 with nothing but
// such cells in reach stays so.
class RuleDefinition {
 public:
  virtual ~RuleDefinition() = default;

  // The spelling that Golly writes: "B3/S23", "B2-a/S12", "B2/S34H", "/2/3", "W22".
  virtual const std::string& name() const = 0;
  virtual int states() const = 0;
  // How far away, across or down, a cell can be and still have a say in another's next state.
  virtual int reach() const = 0;
  // The plain statement of the rule, which every kernel must agree with.
  virtual std::uint8_t next(Surroundings cells, bool from_odd_generation) const = 0;
  // Whether next() differs between even and odd generations.
  virtual bool alternates() const { return false; }

  virtual Grid grid() const { return Grid::Square; }
  virtual Marks marks() const { return Marks::None; }

  // Which cells of the 3x3 square (see life_like.h) may have a say, if the reach is 1.
  virtual unsigned square_mask() const { return 511; }

  // Null if the name says it all.
  virtual const RuleFileText* file() const { return nullptr; }
  // Null unless next() is known in this form.
  virtual const DecisionTree* tree() const { return nullptr; }

  virtual bool is_alive(std::uint8_t state) const { return state == 1; }
  // Such as "alive" or "dying".
  virtual std::string name_of(std::uint8_t state) const;
  // 0xRRGGBB. A rule has one for every state or for none; without, the theme's colours are used.
  virtual std::optional<std::uint32_t> colour_of(std::uint8_t /*state*/) const { return {}; }

  // `other` is of the same family. One whose names do not spell out its rules must override this.
  virtual bool equals(const RuleDefinition& other) const { return name() == other.name(); }
};

// An immutable rule of any family, which is cheap to copy. See RuleDefinition.
class Rule {
 public:
  // Conway's Life.
  Rule();
  explicit Rule(std::shared_ptr<const RuleDefinition> definition)
      : definition_(std::move(definition)) {}
  // Copies only, so that no Rule is ever left without a definition.
  Rule(const Rule&) = default;
  Rule& operator=(const Rule&) = default;

  // Reads any spelling or well-known name, without a board suffix, and reads no file. Throws an
  // Error that quotes it.
  static Rule parse(std::string_view text);

  const std::string& name() const { return definition_->name(); }
  int states() const { return definition_->states(); }
  int reach() const { return definition_->reach(); }
  std::uint8_t next(Surroundings cells, bool from_odd_generation) const {
    return definition_->next(cells, from_odd_generation);
  }
  bool alternates() const { return definition_->alternates(); }
  Grid grid() const { return definition_->grid(); }
  Marks marks() const { return definition_->marks(); }
  bool has_marks() const { return marks() != Marks::None; }
  unsigned square_mask() const { return definition_->square_mask(); }
  const RuleFileText* file() const { return definition_->file(); }
  const DecisionTree* tree() const { return definition_->tree(); }
  bool is_alive(std::uint8_t state) const { return definition_->is_alive(state); }
  std::string name_of(std::uint8_t state) const { return definition_->name_of(state); }
  std::optional<std::uint32_t> colour_of(std::uint8_t state) const {
    return definition_->colour_of(state);
  }

  // For a kernel that knows one family. Null if the rule is of another.
  template <typename Family>
  const Family* as() const {
    return dynamic_cast<const Family*>(definition_.get());
  }

  friend bool operator==(const Rule& a, const Rule& b);

 private:
  std::shared_ptr<const RuleDefinition> definition_;
};

// The text is of no family that Petri knows, so it may be the name of a file.
class UnknownRule : public Error {
 public:
  using Error::Error;
};

// Throws the Error "rule 'TEXT' CAUSE".
[[noreturn]] void refuse_rule(std::string_view text, std::string_view cause);

}  // namespace petri
