/* Hands the same structs to rootsig's serializer and to vkd3d's.
 *
 * Usage: serialize time|rootsig|vkd3d PASSES BLOB...
 * `time` has them take turns, and prints their times. The others only run one, for callgrind to watch. */

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "rootsig.h"
#include "vkd3d_blob.h"

static const void **descriptions;
/* Those that get no warning come first. */
static int count, without_warnings;

/* Both serializers must give the file's bytes back, or their times would not compare. */
static void load(const char *path) {
    static char blob[1 << 20];
    FILE *file = fopen(path, "rb");
    assert(file);
    size_t size = fread(blob, 1, sizeof blob, file);
    fclose(file);

    RootsigResult *structs, *ours;
    assert(rootsig_deserialize(blob, size, NULL, &structs) == ROOTSIG_STATUS_OK);
    const void *description = rootsig_result_data(structs);
    assert(rootsig_serialize(description, NULL, &ours) == ROOTSIG_STATUS_OK);
    assert(rootsig_result_size(ours) == size && memcmp(rootsig_result_data(ours), blob, size) == 0);
    PeerBlob theirs = peer_serialize(description);
    assert(theirs.size == size && memcmp(theirs.data, blob, size) == 0);

    descriptions[count++] = description;
    if (rootsig_result_diagnostic_count(ours) == 0) {
        descriptions[count - 1] = descriptions[without_warnings];
        descriptions[without_warnings++] = description;
    }
    rootsig_result_free(ours);
    peer_free(theirs);
}

static void with_rootsig(const void *description) {
    RootsigResult *result;
    rootsig_serialize(description, NULL, &result);
    assert(rootsig_result_data(result) && rootsig_result_size(result));
    rootsig_result_free(result);
}

static void with_vkd3d(const void *description) {
    PeerBlob blob = peer_serialize(description);
    assert(blob.data && blob.size);
    peer_free(blob);
}

/* Nanoseconds for each signature. */
static double pass(void (*serialize)(const void *)) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < count; i++) serialize(descriptions[i]);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / count;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, double *times, int passes) {
    qsort(times, passes, sizeof *times, compare);
    printf("    %s: %.0f ns each in the best pass, and %.0f ns in the median\n", name, times[0], times[passes / 2]);
}

static void time_both(int passes) {
    double ours[passes], theirs[passes];
    for (int i = 0; i < passes; i++) {
        ours[i] = pass(with_rootsig);
        theirs[i] = pass(with_vkd3d);
    }
    report("rootsig", ours, passes);
    report("vkd3d", theirs, passes);
}

int main(int argc, char **argv) {
    assert(argc > 3);
    int passes = atoi(argv[2]);
    descriptions = calloc(argc, sizeof *descriptions);
    for (int i = 3; i < argc; i++) load(argv[i]);

    if (strcmp(argv[1], "time") == 0) {
        printf("  all %d signatures\n", count);
        time_both(passes);
        /* Wording a warning is work that vkd3d has no counterpart for. */
        count = without_warnings;
        printf("  the %d that get no warning\n", count);
        if (count > 0) time_both(passes);
    } else {
        while (passes-- > 0) pass(strcmp(argv[1], "rootsig") == 0 ? with_rootsig : with_vkd3d);
    }
    return 0;
}
