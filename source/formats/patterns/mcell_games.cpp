#include "formats/patterns/mcell_games.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "base/text.h"
#include "formats/read/lines.h"
#include "formats/spoken_list.h"
#include "life/rules/map_spelling.h"

// A square is nine bits, as in life_like.h. Rules come here in lower case and without spaces.
namespace petri {
namespace {

constexpr int max_mcell_number = 1'000'000;

[[noreturn]] void refuse_mcell_field(std::string_view field, std::string_view example) {
  throw Error(fmt::format("'{:.20}' is no part of such a rule, which is like {}", field, example));
}

int mcell_number(std::string_view digits, std::string_view what, int least = -max_mcell_number,
                 int most = max_mcell_number) {
  const std::optional<int> number = parse_number<int>(digits);
  if (!number || *number < least || *number > most) {
    throw Error(
        fmt::format("{} must be a number from {} to {}, not '{:.20}'", what, least, most, digits));
  }
  return *number;
}

// Anything below 3 means that cells die at once.
int mcell_states(std::string_view digits) {
  return std::max(2, mcell_number(digits, "the number of states", 0, 256));
}

template <typename IsAliveNext>
Rule rule_by_square(int states, IsAliveNext is_alive_next) {
  std::bitset<512> alive_next;
  for (unsigned square = 0; square < 512; ++square)
    alive_next[square] = is_alive_next(square, (square & centre_bit) != 0);
  return life_like_rule(alive_next, states);
}

// The digits are the counts, of all nine cells, that make the middle one alive.
Rule vote_rule(std::string_view rule) {
  if (rule.find_first_not_of("0123456789,/") != std::string_view::npos)
    refuse_mcell_field(rule, "46789");
  return rule_by_square(2, [&](unsigned square, bool) {
    return rule.find(static_cast<char>('0' + std::popcount(square))) != std::string_view::npos;
  });
}

// Each of the nine cells has a weight. As in MCell, a sum below 0 counts as 0, which is no birth.
Rule weighted_life_rule(std::string_view rule) {
  constexpr std::array<std::string_view, 9> places{"nw", "nn", "ne", "ww", "me",
                                                   "ee", "sw", "ss", "se"};
  std::array weights{1, 1, 1, 1, 0, 1, 1, 1, 1};
  int states = 2;
  std::set<int> survivals;
  std::set<int> births;
  for (std::string_view field : split(rule, ",")) {
    if (const auto place = std::ranges::find(places, field.substr(0, 2)); place != places.end()) {
      weights[place - places.begin()] = mcell_number(field.substr(2), "a weight");
    } else if (take_prefix(field, "hi")) {
      states = mcell_states(field);
    } else if (take_prefix(field, "rs")) {
      survivals.insert(mcell_number(field, "a sum"));
    } else if (take_prefix(field, "rb")) {
      births.insert(mcell_number(field, "a sum"));
    } else {
      refuse_mcell_field(field, "NW2,NN1,ME0,HI0,RS3,RB4");
    }
  }
  return rule_by_square(states, [&](unsigned square, bool is_alive) {
    int sum = 0;
    for (int at = 0; at < 9; ++at) sum += (square >> at & 1) != 0 ? weights[at] : 0;
    return is_alive ? survivals.contains(std::max(sum, 0)) : sum > 0 && births.contains(sum);
  });
}

// Runs of a for no and b for yes, such as "3ab12a". What they do not reach is no.
std::bitset<256> answers_in_runs(std::string_view runs) {
  std::bitset<256> answers;
  for (std::size_t next = 0; !runs.empty();) {
    const std::size_t letter = runs.find_first_of("ab");
    if (letter == std::string_view::npos) refuse_mcell_field(runs, "C0,NN,S3ab12a,Bab14a");
    const std::size_t length =
        letter == 0 ? 1 : mcell_number(runs.substr(0, letter), "a run", 1, 256);
    if (next + length > answers.size()) throw Error("S and B may each have only 256 answers");
    for (const std::size_t end = next + length; next < end; ++next)
      answers[next] = runs[letter] == 'b';
    runs.remove_prefix(letter + 1);
  }
  return answers;
}

// There is an answer for each arrangement of the neighbours. They are the bits of its number, from
// the north clockwise.
Rule general_binary_rule(std::string_view rule) {
  int states = 2;
  bool has_corners = true;
  std::bitset<256> survivals;
  std::bitset<256> births;
  for (std::string_view field : split(rule, ",")) {
    if (field == "nm" || field == "nn") {
      has_corners = field == "nm";
    } else if (take_prefix(field, "c")) {
      states = mcell_states(field);
    } else if (take_prefix(field, "s")) {
      survivals = answers_in_runs(field);
    } else if (take_prefix(field, "b")) {
      births = answers_in_runs(field);
    } else {
      refuse_mcell_field(field, "C0,NN,S3ab12a,Bab14a");
    }
  }
  const std::vector<int> ring =
      has_corners ? std::vector{1, 2, 5, 8, 7, 6, 3, 0} : std::vector{1, 5, 7, 3};
  return rule_by_square(states, [&](unsigned square, bool is_alive) {
    std::size_t number = 0;
    for (std::size_t at = 0; at < ring.size(); ++at) number |= (square >> ring[at] & 1) << at;
    return (is_alive ? survivals : births).test(number);
  });
}

std::vector<int> mcell_list(std::string_view list, std::string_view what, int most) {
  std::vector<int> numbers;
  for (const std::string_view item : split(list, ";"))
    numbers.push_back(mcell_number(item, what, 0, most));
  return numbers;
}

// A neighbour counts its place's weight times its state's, as in a range rule with both.
Rule weighted_generations_rule(std::string_view rule) {
  int states = 2;
  std::vector<int> state_weights;
  std::vector<int> weights(8, 1);
  std::vector<int> survivals;
  std::vector<int> births;
  for (std::string_view field : split(rule, ",")) {
    if (take_prefix(field, "c")) {
      states = mcell_states(field);
    } else if (take_prefix(field, "sw")) {
      state_weights = mcell_list(field, "a state's weight", 15);
    } else if (take_prefix(field, "pw")) {
      weights = mcell_list(field, "a place's weight", 127);
    } else if (take_prefix(field, "rs")) {
      survivals = mcell_list(field, "a sum", max_mcell_number);
    } else if (take_prefix(field, "rb")) {
      births = mcell_list(field, "a sum", max_mcell_number);
    } else if (field != "weightedgen") {
      refuse_mcell_field(field, "WeightedGen,C3,SW0;2;1,PW1;1;1;1;1;1;1;1,RS4;5,RB6");
    }
  }
  if (weights.size() != 8) throw Error("PW needs a weight for each of the 8 neighbours");
  if (std::ssize(state_weights) < states)
    throw Error(fmt::format("SW needs a weight for each of the {} states", states));
  state_weights.resize(states);
  weights.insert(weights.begin() + 4, 0);

  // A range rule may not name a sum that is out of reach.
  const int most = std::reduce(weights.begin(), weights.end()) * std::ranges::max(state_weights);
  for (std::vector<int>* const sums : {&survivals, &births})
    std::erase_if(*sums, [&](int sum) { return sum > most; });
  // The highest bit of one digit, or of two, is a sign.
  const int digits = std::ranges::max(weights) < 8 ? 1 : 2;
  std::string shape;
  for (const int weight : weights) shape += fmt::format("{:0{}X}", weight, digits);
  return Rule::parse(fmt::format("R1,C{},S{},B{},NW{},{:X}", states, fmt::join(survivals, ","),
                                 fmt::join(births, ","), shape, fmt::join(state_weights, "")));
}

struct MCellGame {
  std::string_view name;
  Rule (*translate)(std::string_view rule);  // Null if Rule::parse needs no help.
};

constexpr auto mcell_games = std::to_array<MCellGame>({
    {"Life", nullptr},
    {"Generations", nullptr},
    {"Larger than Life", nullptr},
    {"Vote for Life", vote_rule},
    {"Weighted Life", weighted_life_rule},
    {"Weighted Generations", weighted_generations_rule},
    {"General binary", general_binary_rule},
});

const MCellGame* mcell_game_named(std::string_view name) {
  std::string wanted = lower_case(name.empty() ? "Life" : name);
  if (wanted == "vote") wanted = "vote for life";
  for (const MCellGame& game : mcell_games) {
    if (lower_case(game.name) == wanted) return &game;
  }
  return nullptr;
}

}  // namespace

bool has_usual_spelling(std::string_view game) {
  const MCellGame* const known = mcell_game_named(game);
  return known != nullptr && known->translate == nullptr;
}

Rule rule_of_mcell_game(std::string_view game, std::string_view rule) {
  const std::string subject = fmt::format("MCell's game '{:.40}' (rule '{:.40}')", game, rule);
  const MCellGame* const known = mcell_game_named(game);
  if (known == nullptr || known->translate == nullptr) {
    std::vector<std::string> names(mcell_games.size());
    std::ranges::transform(mcell_games, names.begin(), &MCellGame::name);
    throw Error(fmt::format(
        "{} is not supported; Petri runs its {} games, and any that a #GOLLY line names", subject,
        spoken_list(names, "and")));
  }
  std::string plain = lower_case(rule);
  std::erase_if(plain, is_blank);
  try {
    if (plain.empty()) throw Error("there is no #RULE line");
    return known->translate(plain);
  } catch (const Error& error) {
    throw Error(fmt::format("{} cannot be run: {}", subject, error.what()));
  }
}

}  // namespace petri
