/* Hosts a match as an awkward engine would: with maths functions of its own that are a little
 * wrong, another rounding mode and the user's locale. Prints how often the match called those
 * functions. */
#include <fenv.h>
#include <locale.h>
#include <sortie/sortie.h>
#include <stdio.h>

/* These are libm's own, in double precision. */
double sin(double x), cos(double x), asin(double x), acos(double x);
double atan2(double y, double x), pow(double x, double y);

static long calls;

/* Every C library gives the same results of 0 and 1, so only the others are spoiled. */
static float spoil(double exact) {
    ++calls;
    return (float)(exact == 0 || exact == 1 ? exact : exact * 1.0001);
}

float sinf(float x) {
    return spoil(sin(x));
}
float cosf(float x) {
    return spoil(cos(x));
}
float asinf(float x) {
    return spoil(asin(x));
}
float acosf(float x) {
    return spoil(acos(x));
}
float atan2f(float y, float x) {
    return spoil(atan2(y, x));
}
float powf(float x, float y) {
    return spoil(pow(x, y));
}
void sincosf(float x, float* sine, float* cosine) {
    *sine = sinf(x);
    *cosine = cosf(x);
}

static int fail(const char* cause) {
    fputs(cause, stderr);
    return 1;
}

int main(int argc, char** argv) {
    if (argc != 2) return fail("give a template");
    setlocale(LC_ALL, "");
    fesetround(FE_UPWARD);
    const sortie_host_options options = {
        .pack_template = argv[1], .replay_folder = "replays", .seed = 1, .bots = 4, .own_clock = 1};
    sortie_host* host = NULL;
    sortie_host_status status;
    if (sortie_host_open(&options, sizeof options, &host) < 0) return fail(sortie_last_error());
    calls = 0;
    if (sortie_host_advance(host, 60) < 0 ||
        sortie_host_get_status(host, &status, sizeof status) < 0)
        return fail(sortie_last_error());
    if (*status.fault) return fail(status.fault);
    sortie_host_close(host);
    if (fegetround() != FE_UPWARD) return fail("the rounding mode was not put back");
    printf("%ld\n", calls);
    return 0;
}
