/* The motion of the four built-in systems, to the last bit. A change here changes users' pictures.
 */
#include "support/pendulums.h"

#include <inttypes.h>

typedef struct Pin {
    const char *scene; /* the name of one in scenes/, or its text */
    const char *set[3];
    double t; /* between steps, so that interpolation is pinned too */
    uint64_t hash;
} Pin;

static const Pin pins[] = {
    {"double-pendulum", {0}, 20.0001, 0x5EC4165EE6AE35DF},
    {"double-pendulum", {"integrator.method=euler"}, 2.0001, 0x2DE3FEC1E1603A49},
    {"double-pendulum", {"integrator.method=rk2"}, 2.0001, 0xBFD623C03C764D54},
    {"double-pendulum", {"integrator.method=midpoint"}, 2.0001, 0xFF0D8689B9AAE620},
    {"double-pendulum", {"integrator.dt=auto", "integrator.window=2"}, 2.0001, 0x8D5CE8DA2C2B8AD5},
    {THREE_LINKS,
     {"integrator.method=rk3", "system.links.all.damping=0.1"},
     2.0001,
     0x4CB5114527874A49},
    {THREE_LINKS,
     {"integrator.method=gauss4", "system.links.all.damping=0.1"},
     1.0001,
     0xA9CD274C043F7221},
    {"twins", {0}, 5.0001, 0x03B513DCBFEA9E8F},
    {"acrobot-demo", {0}, 5.0001, 0x838097D16886E75E},
    {"acrobot-balance", {0}, 3.0001, 0x18DF36B3A7A6E445},
    {"acrobot-balance", {"integrator.method=gauss4"}, 1.0001, 0xD7A39451DE10288A},
    {"acrobot-swing-up", {0}, 12.0001, 0xE047495612EEBFCF},
    {"acrobot-forms", {0}, 3.0001, 0xAC22DCC65E989E70},
    {"bead-loop", {0}, 3.0001, 0x30F6D326504DE54A},
    {"bead-friction", {0}, 2.0001, 0x2B61ADE0AF38C01F},
    {"bead-gains", {0}, 2.0001, 0x9C88E43CED269BA2},
    {"bead-rk3", {0}, 2.0001, 0x0DEFBF51BE783013},
    {"brachistochrone", {0}, 2.0001, 0x9AC704E1047CC626},
    {"brachistochrone", {"system.ends=release"}, 4.0001, 0xA83E8C79E190EF88},
    {"brachistochrone",
     {"system.ends=release", "system.constraint=projection"},
     3.0001,
     0xD206D2E14B016FB4},
    {"brachistochrone",
     {"system.ends=release", "integrator.method=midpoint"},
     2.0001,
     0x74235DFEF286639A},
    {"chain-20", {0}, 6.0001, 0x6B79AE4383DE2040},
    {"chain-20", {"integrator.dt=1ms"}, 6.0001, 0x0D8CDCD5933EC02A},
    {"chain-damping", {0}, 5.0001, 0xD0AE0EFDF2F4025F},
};

static uint64_t add_bits(uint64_t hash, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        if (!isnan(values[i])) memcpy(&bits, &values[i], sizeof bits);
        for (int shift = 0; shift < 64; shift += 8)
            hash = (hash ^ (bits >> shift & 255)) * 0x100000001B3;
    }
    return hash;
}

/* Of every run's state and signals at the clock. */
static uint64_t motion_hash(Sim *sim) {
    double *row = NEW(double, sim_column_count(sim));
    assert_non_null(row);
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t run = 0; run < sim_run_count(sim); run++) {
        const Model *model = sim_model(sim, run);
        hash = add_bits(hash, sim_state(sim, run), model->size + model->held);
        sim_read_row(sim, run, row);
        hash = add_bits(hash, row, sim_column_count(sim));
    }
    mem_free(row);
    return hash;
}

static void the_motion_is_that_of_the_first_release(void **state) {
    (void)state;
    size_t moved = 0;
    for (size_t i = 0; i < COUNT_OF(pins); i++) {
        const Pin *pin = &pins[i];
        SimFixture trial = strchr(pin->scene, ':') ? trial_of(pin->scene, pin->set)
                                                   : trial_start(scene_named(pin->scene, pin->set));
        sim_seek(trial.sim, pin->t);
        const uint64_t hash = motion_hash(trial.sim);
        if (hash != pin->hash) print_message("pin %zu is now 0x%016" PRIX64 "\n", i, hash);
        moved += hash != pin->hash;
        trial_end(&trial);
    }
    assert_int_equal(moved, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_motion_is_that_of_the_first_release)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
