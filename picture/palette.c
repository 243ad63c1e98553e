#include "picture/palette.h"

#include <math.h>

static uint8_t encode_srgb(double light)
{
    light = fmin(fmax(light, 0), 1);
    const double level = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * level);
}

/* The coefficients are the definition of Ottosson's OKLab colour space. */
static colour from_oklab(double lightness, double a, double b)
{
    const double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return (colour){encode_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                    encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                    encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

palette make_palette(void)
{
    palette made;
    for (int i = 0; i < SHADE_COUNT; i++) {
        const double along = i / (SHADE_COUNT - 1.0);
        const double hue = (305 - 205 * along) * M_PI / 180;
        /* sRGB has little room in the dark cyans, so the chroma dips there. */
        const double chroma = 0.095 + 0.05 * along + 0.035 * cos(2 * M_PI * (along + 0.05)) +
                              0.01 * sin(M_PI * along);
        made.shades[i] = from_oklab(0.26 + 0.67 * along, chroma * cos(hue), chroma * sin(hue));
    }
    return made;
}

static uint8_t blend_channel(uint8_t under, uint8_t over, double weight)
{
    return (uint8_t)lround(under + weight * (over - under));
}

colour blend(colour under, colour over, double weight)
{
    return (colour){blend_channel(under.red, over.red, weight),
                    blend_channel(under.green, over.green, weight),
                    blend_channel(under.blue, over.blue, weight)};
}

colour fade_unreachable(colour shade, double share)
{
    /* A mixture keeps clear of both ends, so that one pair among thousands still shows. */
    return blend(shade, UNREACHABLE, share == 0 || share == 1 ? share : 0.1 + 0.65 * share);
}
