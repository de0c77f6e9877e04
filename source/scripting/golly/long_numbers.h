#pragma once

#include <string>

#include "base/big_count.h"
#include "scripting/lua/call.h"

// Generations, populations and positions reach scripts as strings, since they may have any length.
namespace petri {

struct LongNumber {
  char sign = 0;  // '+', '-' or none.
  BigCount size;
};

// Whatever is no digit or letter only makes it easier to read. Throws an Error.
LongNumber long_number_of(const Call& call, int index);

// The digits, in threes if the first argument has a character to put between them.
std::string grouped_as_asked(const Call& call, std::string digits);

}  // namespace petri
