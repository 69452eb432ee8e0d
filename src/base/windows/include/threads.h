// The part of ISO C's <threads.h> that we use, which mingw lacks.
#pragma once

// Laid out as an SRWLOCK and a CONDITION_VARIABLE.
typedef struct {
    void *state;
} mtx_t, cnd_t;

enum { thrd_success, mtx_plain };

int mtx_init(mtx_t *mutex, int type);
int mtx_lock(mtx_t *mutex);
int mtx_unlock(mtx_t *mutex);

int cnd_init(cnd_t *condition);
int cnd_wait(cnd_t *condition, mtx_t *mutex);
int cnd_broadcast(cnd_t *condition);
