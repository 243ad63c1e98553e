/* Blocked Floyd-Warshall's work on tiles, cut into tasks. Round r is
 *
 *     D[i][j] = min(D[i][j], D[i][r] (x) D[r][j])
 *
 * but a tile need not be up to date until it becomes an operand, so rounds are taken in groups:
 *
 *     front r:   row and column r catch up on the rounds before r, and tile (r, r) is closed;
 *     panels r:  the rest of that row and column go through the closed tile, and become operands;
 *     bulk:      every tile outside the next group's rows and columns takes a whole group of rounds
 *                for one read and one write.
 *
 * A group's bulk shares no tile with the next group's fronts and panels, and so hides their
 * latency. With symmetry only the tiles with i <= j have tasks. */
#pragma once

enum Part { FRONT, PANELS, BULK };

/* Applies rounds `first_round` to `round` to tile (i, j). The very first task has none to apply. */
struct Task {
    Part part;
    int first_round, round, i, j;

    __host__ __device__ bool is_panel() const
    {
        return i == round || j == round;
    }

    __host__ __device__ bool closes_pivot() const
    {
        return part == FRONT && i == j;
    }
};

struct Schedule {
    int tiles;
    int rounds; /* fewer, if only some of the pivots are taken */
    int group_size;
    bool symmetric;

    __host__ __device__ int group_count() const
    {
        return (rounds + group_size - 1) / group_size;
    }

    __host__ __device__ int last_round(int group) const
    {
        return min((group + 1) * group_size, rounds) - 1;
    }

    __host__ __device__ int panel_count() const
    {
        return (symmetric ? 1 : 2) * (tiles - 1);
    }

    /* The tiles that were panels in the round before are up to date already. */
    __host__ __device__ int front_count(int round) const
    {
        return round == 0 ? 1 : panel_count() - !symmetric;
    }

    __host__ __device__ int bulk_count(int group) const
    {
        const int side = bulk_side(group);
        return symmetric ? side * (side + 1) / 2 : side * side;
    }

    __host__ __device__ Task front(int round, int index) const
    {
        const int caught_up = max(0, (round / group_size - 1) * group_size);
        return on_cross(FRONT, caught_up, round - 1, round, index);
    }

    __host__ __device__ Task panel(int round, int index) const
    {
        return on_cross(PANELS, round, round, round, index + 1);
    }

    /* Row by row, from the tiles that are needed soonest. A triangle is folded into a rectangle by
     * pairing its longest row with its shortest. */
    __host__ __device__ Task bulk(int group, int index) const
    {
        const int side = bulk_side(group), width = side + symmetric;
        int down = index / width, across = index % width;
        if (symmetric && across < side - down)
            across += down;
        else if (symmetric)
            down = side - 1 - down, across--;
        return place(BULK, group * group_size, last_round(group), last_round(group + 1) + 1, down,
                     across);
    }

  private:
    __host__ __device__ int bulk_side(int group) const
    {
        return tiles - 1 - (last_round(group + 1) - last_round(group));
    }

    /* Tile (origin, origin), and then its row and its column by turns. */
    __host__ __device__ Task on_cross(Part part, int caught_up, int round, int origin,
                                      int index) const
    {
        const int away = symmetric ? index : (index + 1) / 2;
        const bool in_row = symmetric || index % 2;
        return place(part, caught_up, round, origin, in_row ? 0 : away, in_row ? away : 0);
    }

    /* Counts tiles from `origin`, cyclically. A tile has had the rounds before `caught_up`, and
     * those up to any in which it was a panel. */
    __host__ __device__ Task place(Part part, int caught_up, int round, int origin, int down,
                                   int across) const
    {
        const int i = origin + down - (origin + down >= tiles ? tiles : 0);
        const int j = origin + across - (origin + across >= tiles ? tiles : 0);
        const int first = max(caught_up, max(i < round ? i + 1 : 0, j < round ? j + 1 : 0));
        return symmetric && i > j ? Task{part, first, round, j, i} : Task{part, first, round, i, j};
    }
};
