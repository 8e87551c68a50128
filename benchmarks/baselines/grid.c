/* Boids on a counting-sort cell grid: the baseline for what hand-vectorised C can do.
 *
 *   gcc -O3 -march=native -ffast-math -fopenmp -fPIC -c grid.c
 *   gcc -shared -fopenmp grid.o -o grid.so -lm
 * (Link without -ffast-math: gcc 12 would set flush-to-zero for the whole process.)
 *
 * Same rule as scipy_step.py. Cells are r/SX x r x r, so a bird reads nine
 * contiguous runs. Each run is read 8 birds at a time with the tail masked off,
 * and the sums stay in vector registers until the bird is finished.
 * The grid covers the bounding box; positions must be finite.
 */
#include <immintrin.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SX = 4, LANES = 8 };
typedef float vf __attribute__((vector_size(32), aligned(4)));
typedef int vi __attribute__((vector_size(32), aligned(4)));

static inline vf load(const float *p) { return *(const vf *)p; }
static inline vf keep(vi mask, vf x) { return (vf)(mask & (vi)x); }
static inline float hsum(vf x) {
    __m128 s = _mm256_castps256_ps128(x) + _mm256_extractf128_ps(x, 1);
    s += _mm_movehl_ps(s, s);
    return s[0] + s[1];
}

/* pos, vel, pos_out, vel_out, acc_out: (n, 3) float32; acc_out may be NULL.
 * Returns 0, or -1 when out of memory. */
int boids_step(int n, const float *pos, const float *vel, float r, float dt,
               float *pos_out, float *vel_out, float *acc_out) {
    if (n <= 0) return 0;
    float lo[3] = {pos[0], pos[1], pos[2]}, hi[3] = {pos[0], pos[1], pos[2]};
    for (int i = 0; i < n; i++)
        for (int a = 0; a < 3; a++) {
            lo[a] = fminf(lo[a], pos[3 * i + a]);
            hi[a] = fmaxf(hi[a], pos[3 * i + a]);
        }
    /* A border of empty cells means the search needs no bounds checks. */
    const float inv = 1 / r, invx = SX / r;
    const int nx = (int)((hi[0] - lo[0]) * invx) + 2 + 2 * SX;
    const int ny = (int)((hi[1] - lo[1]) * inv) + 4;
    const int nz = (int)((hi[2] - lo[2]) * inv) + 4;
    const size_t cells = (size_t)nx * ny * nz, stride = (size_t)n + LANES;
    int *start = calloc(cells + 2, sizeof(int));
    int *key = malloc(2 * (size_t)n * sizeof(int));
    float *soa = malloc(6 * stride * sizeof(float));
    if (!start || !key || !soa) {
        free(start), free(key), free(soa);
        return -1;
    }
    int *order = key + n;
    for (int a = 0; a < 6; a++) memset(soa + a * stride + n, 0, LANES * sizeof(float));

    for (int i = 0; i < n; i++) {
        int cx = (int)((pos[3 * i] - lo[0]) * invx) + SX;
        int cy = (int)((pos[3 * i + 1] - lo[1]) * inv) + 1;
        int cz = (int)((pos[3 * i + 2] - lo[2]) * inv) + 1;
        key[i] = (cz * ny + cy) * nx + cx;
    }
    for (int i = 0; i < n; i++) start[key[i] + 2]++;
    for (size_t c = 2; c < cells + 2; c++) start[c] += start[c - 1];
    for (int i = 0; i < n; i++) order[start[key[i] + 1]++] = i;

    const float *X = soa, *Y = X + stride, *Z = Y + stride;
    const float *U = Z + stride, *V = U + stride, *W = V + stride;
    const float r2 = r * r, s2 = r2 / 9;
    const vi lane = {0, 1, 2, 3, 4, 5, 6, 7};
#pragma omp parallel
    {
#pragma omp for
        for (int s = 0; s < n; s++)
            for (int a = 0; a < 3; a++) {
                soa[a * stride + s] = pos[3 * order[s] + a];
                soa[(3 + a) * stride + s] = vel[3 * order[s] + a];
            }
#pragma omp for schedule(dynamic, 128)
        for (int s = 0; s < n; s++) {
            const int i = order[s];
            const float x = X[s], y = Y[s], z = Z[s];
            vf cx = {0}, cy = {0}, cz = {0}, ax = {0}, ay = {0}, az = {0};
            vf sx = {0}, sy = {0}, sz = {0};
            vi count = {0};
            for (int dz = -1; dz <= 1; dz++)
                for (int dy = -1; dy <= 1; dy++) {
                    const int c = key[i] + (dz * ny + dy) * nx, end = start[c + SX + 1];
                    for (int j = start[c - SX]; j < end; j += LANES) {
                        vf ex = load(X + j) - x, ey = load(Y + j) - y, ez = load(Z + j) - z;
                        vf d2 = ex * ex + ey * ey + ez * ez;
                        vi near = (d2 < r2) & (lane < end - j);
                        vf w = keep(near & (d2 < s2), 1.0f / (d2 + 1e-9f));
                        count -= near;
                        cx += keep(near, ex), cy += keep(near, ey), cz += keep(near, ez);
                        ax += keep(near, load(U + j));
                        ay += keep(near, load(V + j));
                        az += keep(near, load(W + j));
                        sx += w * ex, sy += w * ey, sz += w * ez;
                    }
                }
            /* The bird counted itself: that adds 1 to count and its own velocity. */
            const float m = hsum(__builtin_convertvector(count, vf)), k = 1 / fmaxf(m - 1, 1);
            const float acc[3] = {(hsum(cx + ax) - m * U[s]) * k - hsum(sx),
                                  (hsum(cy + ay) - m * V[s]) * k - hsum(sy),
                                  (hsum(cz + az) - m * W[s]) * k - hsum(sz)};
            const float p[3] = {x, y, z};
            const float v[3] = {U[s] + acc[0] * dt, V[s] + acc[1] * dt, W[s] + acc[2] * dt};
            const float speed = sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]) + 1e-20f;
            const float scale = fminf(fmaxf(speed, 0.5f), 2.0f) / speed;
            for (int a = 0; a < 3; a++) {
                vel_out[3 * i + a] = v[a] * scale;
                pos_out[3 * i + a] = p[a] + v[a] * scale * dt;
                if (acc_out) acc_out[3 * i + a] = acc[a];
            }
        }
    }
    free(start), free(key), free(soa);
    return 0;
}
