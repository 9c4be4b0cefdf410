// SPFA on an undirected graph. With -DSOUND, Dijkstra's algorithm; with -DSMALL_FIRST, SPFA with a deque.
#include <cstdio>
#include <deque>
#include <queue>
#include <vector>

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> next(n + 1);
    for (int u, v, w; m-- > 0 && scanf("%d %d %d", &u, &v, &w) == 3;) next[u].push_back({v, w}), next[v].push_back({u, w});
    std::vector<long long> far(n + 1, 1e18);
    far[1] = 0;
#ifdef SOUND
    std::priority_queue<std::pair<long long, int>> heap;
    for (heap.push({0, 1}); !heap.empty();) {
        auto [d, u] = heap.top();
        heap.pop();
        if (-d != far[u]) continue;
        for (auto [v, w] : next[u])
            if (far[u] + w < far[v]) heap.push({-(far[v] = far[u] + w), v});
    }
#else
    std::vector<char> waits(n + 1);
    for (std::deque<int> queue{1}; !queue.empty();) {
        int u = queue.front();
        queue.pop_front();
        waits[u] = 0;
        for (auto [v, w] : next[u]) {
            if (far[u] + w >= far[v]) continue;
            far[v] = far[u] + w;
            if (waits[v]) continue;
            waits[v] = 1;
#ifdef SMALL_FIRST
            if (!queue.empty() && far[v] < far[queue.front()]) { queue.push_front(v); continue; }
#endif
            queue.push_back(v);
        }
    }
#endif
    printf("%lld\n", far[n]);
}
