/* apsp: exact all-pairs shortest paths. */
#ifndef APSP_H
#define APSP_H

#ifdef __cplusplus
extern "C" {
#endif

/* The values from 0 to 4 are also the program's exit statuses. */
typedef enum {
    APSP_OK = 0,
    APSP_ERR_MACHINE = 1, /* memory, disk or device */
    APSP_ERR_INPUT = 2,
    APSP_ERR_NEGATIVE_CYCLE = 3,
    APSP_ERR_VERIFICATION = 4,
    APSP_ERR_CANCELLED = 5
} apsp_status;

/* The library's version, as "major.minor.patch". The string is static. */
const char *apsp_version(void);

#ifdef __cplusplus
}
#endif

#endif
