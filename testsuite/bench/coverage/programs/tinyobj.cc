/* tinyobjloader: a mesh with materials, and a mesh with a fault.  */

#include <cstdio>

#include <tiny_obj_loader.h>

static const char materials[] = "newmtl red\nKd 1 0 0\nNs 1.5e1\nd 0.5\n"
                                "map_Kd -s 2 2 1 -clamp on brick.png\n"
                                "newmtl dull\nillum 2\nodd value\n";

static const char mesh[] = "# A roof\nmtllib m\no roof\nv 0 0 0\nv 1 0 0\n"
                           "v 1 1 0\nv 0 1 0\r\nv 0.5 1.5 -0.0\nvn 0 0 1\n"
                           "vt 0 0\nvt 1 1\nusemtl red\ns 1\ng left\n"
                           "f 1/1/1 2/2/1 3/1/1\nf 1//1 2//1 3//1 4//1\n"
                           "usemtl absent\ns off\nf 1 2 3 -1 4\nl 1 2\n";

static void
load (const char *text)
{
  tinyobj::ObjReader reader;
  bool ok = reader.ParseFromString (text, materials);
  std::printf ("%d %d %d\n%s%s", ok, (int) reader.GetMaterials ().size (),
               (int) reader.GetAttrib ().vertices.size (),
               reader.Warning ().c_str (), reader.Error ().c_str ());
  for (const tinyobj::shape_t &shape : reader.GetShapes ())
    std::printf ("%s %d\n", shape.name.c_str (),
                 (int) shape.mesh.indices.size ());
}

int
main ()
{
  load (mesh);
  load ("v 0 0 0\nf 0 1 1\n");
  return 0;
}
