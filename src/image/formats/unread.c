// Formats that we know and do not read, each with the way to one that we do.
#include "image/formats/formats.h"

static const char magick[] = "convert it with ImageMagick: convert IN OUT.png";
static const char flatten[] = "export it as PNG, TIFF or EXR from the program that made it";

static const struct {
    Bytes signature;
    const char *what, *remedy;
} unread[] = {
    {SIGNATURE("sB??M\0"), "a Basis Universal file",
     "unpack it to the format that your GPU gets: basisu -unpack IN.basis"},
    {SIGNATURE("????ftypavi"), "an AVIF file", "convert it with libavif: avifdec IN.avif OUT.png"},
    {SIGNATURE("????ftyphe"), "a HEIF file", "convert it with libheif: heif-convert IN.heic OUT.png"},
    {SIGNATURE("????ftypmif1"), "a HEIF or AVIF file", "convert it with libheif: heif-convert IN.heic OUT.png"},
    {SIGNATURE("????ftyp"), "a video", "take a frame: ffmpeg -i IN -frames:v 1 OUT.png"},
    {SIGNATURE("\xff\x0a"), "a JPEG XL file", "convert it with libjxl: djxl IN.jxl OUT.png"},
    {SIGNATURE("\0\0\0\x0cJXL "), "a JPEG XL file", "convert it with libjxl: djxl IN.jxl OUT.png"},
    {SIGNATURE("\0\0\0\x0cjP  "), "a JPEG 2000 file", magick},
    {SIGNATURE("\xff\x4f\xff\x51"), "a JPEG 2000 file", magick},
    {SIGNATURE("II\xbc"), "a JPEG XR file", "convert it with jxrlib: JxrDecApp -i IN.jxr -o OUT.tif"},
    {SIGNATURE("PVR\x03"), "a PVR file", "save it as KTX2 with PVRTexTool"},
    {SIGNATURE("PKM "), "a PKM file of ETC blocks",
     "save it as KTX, or decode it: etc1tool IN.pkm --decode -o OUT.png"},
    {SIGNATURE("Hx\0"), "a Crunch file", "unpack it: crunch -file IN.crn -fileformat dds"},
    {SIGNATURE("VTF\0"), "a Valve texture (VTF)", flatten},
    {SIGNATURE("GDST"), "a texture that Godot has imported", "use the picture that it was imported from"},
    {SIGNATURE("GST2"), "a texture that Godot has imported", "use the picture that it was imported from"},
    {SIGNATURE("\xc1\x83\x2a\x9e"), "an Unreal asset", "export the texture from Unreal's content browser"},
    {SIGNATURE("8BPS\0\x02"), "a large Photoshop file (PSB)", flatten},
    {SIGNATURE("gimp xcf"), "a GIMP file (XCF)", flatten},
    {SIGNATURE("PK\x03\x04"), "a ZIP archive, as Krita's and OpenRaster's files are", flatten},
    {SIGNATURE("<svg"), "an SVG drawing", "draw it at the size you need: rsvg-convert -w 1024 IN.svg -o OUT.png"},
    {SIGNATURE("<?xml"), "XML, such as an SVG drawing",
     "draw it at the size you need: rsvg-convert -w 1024 IN.svg -o OUT.png"},
    {SIGNATURE("%PDF"), "a PDF file", flatten},
    {SIGNATURE("qoif"), "a QOI file", "convert it: ffmpeg -i IN.qoi OUT.png"},
    {SIGNATURE("\0\0\x01\0"), "a Windows icon", magick},
    {SIGNATURE("BM??????????????\0\0????????\x01\0\x08\0\x01"), "a run-length BMP file", magick},
    {SIGNATURE("BM??????????????\0\0????????\x01\0\x04\0\x02"), "a run-length BMP file", magick},
    {SIGNATURE("\x01\xda"), "an SGI file", magick},
    {SIGNATURE("\x0a?\x01"), "a PCX file", magick},
    {SIGNATURE("SDPX"), "a DPX file", magick},
    {SIGNATURE("XPDS"), "a DPX file", magick},
};

bool decoding_knows_format(const Decoding *decoding)
{
    for (int i = 0; i < COUNT_OF(unread); i++)
        if (has_signature(decoding->file, unread[i].signature))
            return decoding_refused(decoding, unread[i].what, unread[i].remedy);
    return true;
}
