// The usual C++ answer to the minimum-time puzzle. Reads the rows, the columns and the grid as
// 32-bit numbers; prints the answer and the median milliseconds of three runs, reading excluded.
#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdio>
#include <queue>
#include <tuple>
#include <vector>

using Grid = std::vector<std::vector<int>>;

static int minimumTime(const Grid& grid) {
  const int rows = grid.size(), columns = grid[0].size();
  if (grid[0][1] > 1 && grid[1][0] > 1) return -1;
  Grid best(rows, std::vector<int>(columns, INT_MAX));
  using Entry = std::tuple<int, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> queue;
  best[0][0] = 0;
  queue.emplace(0, 0, 0);
  const int sides[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
  while (!queue.empty()) {
    const auto [time, row, column] = queue.top();
    queue.pop();
    if (row == rows - 1 && column == columns - 1) return time;
    if (time > best[row][column]) continue;
    for (const auto& side : sides) {
      const int r = row + side[0], c = column + side[1];
      if (r < 0 || c < 0 || r >= rows || c >= columns) continue;
      const int opens = grid[r][c];
      const int arrival = opens <= time + 1 ? time + 1 : opens + (opens - time - 1) % 2;
      if (arrival >= best[r][c]) continue;
      best[r][c] = arrival;
      queue.emplace(arrival, r, c);
    }
  }
  return -1;
}

int main() {
  int size[2];
  if (std::fread(size, sizeof(int), 2, stdin) != 2) return 1;
  Grid grid(size[0], std::vector<int>(size[1]));
  for (auto& row : grid) {
    if (std::fread(row.data(), sizeof(int), row.size(), stdin) != row.size()) return 1;
  }
  int answer = 0;
  double milliseconds[3];
  for (double& spent : milliseconds) {
    const auto began = std::chrono::steady_clock::now();
    answer = minimumTime(grid);
    spent = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
  }
  std::sort(milliseconds, milliseconds + 3);
  std::printf("%d %f\n", answer, milliseconds[1]);
}
