#include "cli/program.h"

int main(int count, char** words) {
  return petri::run_program({words + 1, words + count}, [](const petri::PlayArguments&) {
    throw petri::Error("there is no window to play in; try petri run --help");
  });
}
