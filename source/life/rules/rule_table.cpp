// A @TABLE section: transitions, with variables and symmetries that stand for many more.

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/text.h"
#include "life/rules/rule_sections.h"
#include "life/rules/transition_list.h"

namespace petri::rule_file {
namespace {

struct TableShape {
  std::string_view name;
  // The bits of the 3x3 square, as digits: the cell itself, and then round it.
  std::string_view cells;
  std::string_view symmetries;  // Beside none and permute.
};

constexpr std::array<TableShape, 4> table_shapes{{
    {"vonNeumann", "41573", "rotate4, rotate4reflect, reflect_horizontal"},
    {"Moore", "412587630", "rotate4, rotate8, rotate4reflect, rotate8reflect, reflect_horizontal"},
    {"hexagonal", "4158730", "rotate2, rotate3, rotate6, rotate6reflect"},
    {"oneDimensional", "435", "reflect"},
}};

class TableReader {
 public:
  explicit TableReader(const Section& section) : section_(section) {}

  Logic read() {
    for (const Line& line : section_.lines) {
      line_ = line;
      const std::size_t colon = line.text.find(':');
      if (colon != std::string_view::npos &&
          split(line.text.substr(0, colon), ", \t").size() <= 1) {
        read_setting(lower_case(trimmed(line.text.substr(0, colon))),
                     trimmed(line.text.substr(colon + 1)));
      } else if (line.text.starts_with("var ") || line.text.starts_with("var\t")) {
        read_variable(split(line.text.substr(4), "={}, \t"));
      } else {
        read_transition();
      }
    }
    line_ = section_.heading;
    require_settings();

    const std::string_view cells = shape_->cells;
    Logic logic{states_, shape_->name == "hexagonal" ? Grid::Hexagonal : Grid::Square, 0};
    std::vector<CellPoint> order;
    for (const char cell : cells) {
      logic.square_mask |= 1U << (cell - '0');
      order.push_back({(cell - '0') % 3 - 1, (cell - '0') / 3 - 1});
    }
    const auto list = std::make_shared<const TransitionList>(transitions_, sets_, order, states_);
    logic.tree = list->as_tree();
    if (!logic.tree) logic.look_up = [list](Surroundings around) { return list->next(around); };
    return logic;
  }

 private:
  struct Variable {
    std::vector<std::uint8_t> states;  // In the order given, which decides between matches.
    std::uint32_t set = 0;
  };

  [[noreturn]] void fail(std::string_view cause) const { section_.fail(line_, cause); }

  void require_settings() const {
    if (states_ == 0 || shape_ == nullptr || symmetry_.empty())
      fail("n_states, neighborhood and symmetries must be given first");
  }

  void read_setting(const std::string& key, std::string_view value) {
    if (key == "symmetries") return read_symmetry(lower_case(value));
    if (!transitions_.empty() || !variables_.empty())
      fail("n_states and neighborhood must come before the variables and transitions");
    if (key == "n_states") {
      states_ = parse_number<int>(value).value_or(0);
      if (states_ < 2 || states_ > 256) fail("n_states must be from 2 to 256");
    } else if (key == "neighborhood" || key == "neighbourhood") {
      const auto found = std::ranges::find_if(table_shapes, [&](const TableShape& shape) {
        return lower_case(shape.name) == lower_case(value);
      });
      if (found == table_shapes.end())
        fail(fmt::format("'{:.40}' is not vonNeumann, Moore, hexagonal or oneDimensional", value));
      shape_ = &*found;
      symmetry_.clear();
    } else {
      fail(fmt::format("'{:.40}' is not n_states, neighborhood or symmetries", key));
    }
  }

  void read_symmetry(const std::string& name) {
    if (shape_ == nullptr) fail("the neighborhood must come before its symmetries");
    if (!transitions_.empty() && name != symmetry_)
      fail("a table has one symmetry, which must come before its transitions");
    if (name != "none" && name != "permute" &&
        std::ranges::count(split(shape_->symmetries, ", "), name) == 0) {
      fail(fmt::format("'{:.40}' is not a symmetry of this neighborhood: none, {} or permute", name,
                       shape_->symmetries));
    }
    symmetry_ = name;
  }

  std::uint8_t state_of(std::string_view word) const {
    const std::optional<int> state = parse_number<int>(word);
    if (!state)
      fail(fmt::format("'{:.40}' is neither a state nor a variable that is defined above", word));
    if (*state < 0 || *state >= states_)
      fail(fmt::format("there is no state {}, since n_states is {}", *state, states_));
    return static_cast<std::uint8_t>(*state);
  }

  // The first 256 are the single states.
  std::uint32_t number_of(const StateSet& set) {
    while (sets_.size() < 256) {
      set_numbers_[StateSet().set(sets_.size())] = static_cast<std::uint32_t>(sets_.size());
      sets_.push_back(StateSet().set(sets_.size()));
    }
    const auto [known, is_new] =
        set_numbers_.try_emplace(set, static_cast<std::uint32_t>(sets_.size()));
    if (is_new) sets_.push_back(set);
    return known->second;
  }

  // Published tables open and close their lists with any kind of bracket. A name may hold one too.
  std::vector<std::string_view> members_among(const std::vector<std::string_view>& words) const {
    std::vector<std::string_view> members;
    for (std::size_t at = 1; at < words.size(); ++at) {
      const std::vector<std::string_view> pieces =
          variables_.contains(words[at]) ? std::vector{words[at]} : split(words[at], "[]()<>;");
      if (pieces.size() > 1)
        fail(fmt::format("'{:.40}' needs a comma between its states", words[at]));
      members.insert(members.end(), pieces.begin(), pieces.end());
    }
    if (members.empty()) fail("expected a variable such as var a={1,2}");
    return members;
  }

  void read_variable(const std::vector<std::string_view>& words) {
    constexpr std::size_t most_variables = 100'000;
    require_settings();
    if (variables_.size() == most_variables)
      fail(fmt::format("a table may have at most {} variables", format_count(most_variables)));
    Variable variable;
    StateSet set;
    for (const std::string_view word : members_among(words)) {
      const auto other = variables_.find(word);
      for (const std::uint8_t state :
           other != variables_.end() ? other->second.states : std::vector{state_of(word)}) {
        if (!set[state]) variable.states.push_back(state);
        set[state] = true;
      }
    }
    variable.set = number_of(set);
    variables_[words[0]] = std::move(variable);
  }

  std::vector<std::string_view> transition_words() const {
    std::vector<std::string_view> words = split(line_.text, ", \t");
    const std::size_t wanted = shape_->cells.size() + 1;
    if (!words.empty() && line_.text.find(',') == std::string_view::npos && states_ <= 10 &&
        words[0].size() >= wanted) {
      const std::string_view digits = words[0];
      words.clear();
      for (std::size_t at = 0; at < wanted; ++at) words.push_back(digits.substr(at, 1));
    }
    if (words.size() < wanted)
      fail(fmt::format("a transition needs {} entries, and this has {}", wanted, words.size()));
    words.resize(wanted);  // Golly takes the rest for a remark.
    return words;
  }

  // A variable that comes twice has one value, so the transition stands for one with each.
  void read_transition() {
    require_settings();
    number_of(StateSet(1));
    const std::vector<std::string_view> words = transition_words();
    std::map<std::string_view, std::size_t> bound;  // Which of its states each has now.
    for (const std::string_view word : words) {
      if (variables_.contains(word) && std::ranges::count(words, word) > 1) bound[word] = 0;
    }
    const auto set_of = [&](std::string_view word) -> std::uint32_t {
      const auto variable = variables_.find(word);
      if (variable == variables_.end()) return state_of(word);
      return bound.contains(word) ? variable->second.states[bound[word]] : variable->second.set;
    };
    if (set_of(words.back()) >= 256)
      fail(fmt::format(
          "the result '{:.40}' may be several states, so it must be among the inputs too",
          words.back()));

    for (bool is_done = false; !is_done;) {
      Transition transition{.output = static_cast<std::uint8_t>(set_of(words.back()))};
      std::transform(words.begin(), words.end() - 1, transition.inputs.begin(), set_of);
      add_images(transition);
      is_done = true;
      for (auto entry = bound.begin(); is_done && entry != bound.end(); ++entry) {
        entry->second = (entry->second + 1) % variables_[entry->first].states.size();
        is_done = entry->second == 0;
      }
    }
  }

  void add_images(Transition transition) {
    const std::span ring = std::span(transition.inputs).subspan(1, shape_->cells.size() - 1);
    if (symmetry_ == "permute") {
      std::ranges::sort(ring);
      for (bool goes_on = true; goes_on; goes_on = std::next_permutation(ring.begin(), ring.end()))
        add(transition);
      return;
    }
    const int turns = symmetry_.starts_with("rotate") ? symmetry_[6] - '0' : 1;
    for (int turn = 0; turn < turns; ++turn) {
      add(transition);
      if (symmetry_.find("reflect") != std::string::npos) {
        // The first of a ring lies on the mirror; a line has no such cell.
        Transition mirrored = transition;
        std::reverse(&mirrored.inputs[ring.size() == 2 ? 1 : 2],
                     mirrored.inputs.data() + 1 + ring.size());
        add(mirrored);
      }
      std::rotate(ring.begin(), ring.begin() + std::ssize(ring) / turns, ring.end());
    }
  }

  void add(const Transition& transition) {
    const std::size_t most = TransitionList::most_transitions(shape_->cells.size(), states_);
    if (transitions_.size() == most) {
      fail(
          fmt::format("with its variables and symmetries the table passes the limit of {} "
                      "transitions here; give it as a @TREE",
                      format_count(most)));
    }
    transitions_.push_back(transition);
  }

  const Section& section_;
  Line line_;
  int states_ = 0;
  const TableShape* shape_ = nullptr;
  std::string symmetry_;
  std::map<std::string_view, Variable> variables_;
  std::vector<StateSet> sets_;
  std::unordered_map<StateSet, std::uint32_t> set_numbers_;
  std::vector<Transition> transitions_;
};

}  // namespace

Logic read_table(const Section& section) {
  return TableReader(section).read();
}

}  // namespace petri::rule_file
