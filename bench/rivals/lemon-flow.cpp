// Fewest moves by LEMON's network simplex, with its default pivot rule on a static graph.
// Input: width, height, count, the rows of the map, then the pieces and the targets as "x y".
// Output: the fewest moves, and the milliseconds of the solver alone, without building the graph.
#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>

#include <chrono>
#include <iostream>
#include <string>
#include <vector>

int main() {
  int width, height, count;
  std::cin >> width >> height >> count;
  std::vector<int> nodeAt;
  int nodes = 0;
  for (int y = 0; y < height; y++) {
    std::string row;
    std::cin >> row;
    for (char mark : row) nodeAt.push_back(mark == '.' ? nodes++ : -1);
  }

  std::vector<std::pair<int, int>> arcs;
  for (int cell = 0; cell < width * height; cell++) {
    auto link = [&](int other) {
      if (nodeAt[cell] >= 0 && nodeAt[other] >= 0) arcs.emplace_back(nodeAt[cell], nodeAt[other]);
    };
    if (cell >= width) link(cell - width);
    if (cell % width > 0) link(cell - 1);
    if (cell % width < width - 1) link(cell + 1);
    if (cell < width * (height - 1)) link(cell + width);
  }
  lemon::StaticDigraph graph;
  graph.build(nodes, arcs.begin(), arcs.end());
  lemon::StaticDigraph::ArcMap<int> cost(graph, 1);
  lemon::StaticDigraph::NodeMap<int> supply(graph, 0);
  for (int i = 0; i < 2 * count; i++) {
    int x, y;
    std::cin >> x >> y;
    supply[graph.node(nodeAt[y * width + x])] += i < count ? 1 : -1;
  }

  auto began = std::chrono::steady_clock::now();
  lemon::NetworkSimplex<lemon::StaticDigraph> simplex(graph);
  bool solved = simplex.costMap(cost).supplyMap(supply).run() == simplex.OPTIMAL;
  std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - began;
  std::cout << (solved ? simplex.totalCost<long long>() : -1) << ' ' << spent.count() << '\n';
}
