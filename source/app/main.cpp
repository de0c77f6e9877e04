#include "app/play.h"
#include "cli/program.h"

int main(int count, char** words) {
  return petri::run_program({words + 1, words + count}, petri::play);
}
