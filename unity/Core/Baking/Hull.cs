#nullable enable
using System;
using System.Collections.Generic;

namespace Hunch.Staging
{
    /// <summary>Finds the shape of a convex mesh collider. See Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex Hulls", 1996.</summary>
    public static class Hull
    {
        /// <summary>Unity's own hulls have at most 255 faces, so they are no finer than this. The farthest corners are taken first.</summary>
        private const int MostCorners = 255;

        /// <summary>A point counts as on a face if it is within this share of the mesh's width.</summary>
        private const float Flatness = 1e-4f;

        /// <summary>The convex hull of a mesh's vertices. A flat mesh has none, and is returned as it is.</summary>
        public static Polygons Of(Polygons mesh)
        {
            var points = mesh.Vertices.ToArray();
            if (points.Length < 4) return mesh;
            int Farthest(Func<Vec3, float> distance)
            {
                var best = 0;
                for (var i = 1; i < points.Length; i++)
                    if (distance(points[i]) > distance(points[best])) best = i;
                return best;
            }
            var a = Farthest(point => (point - points[0]).Length);
            var b = Farthest(point => (point - points[a]).Length);
            var c = Farthest(point => (point - points[a]).Cross(points[b] - points[a]).Length);
            var (front, slack) = (new Face(points, a, b, c), Flatness * (points[b] - points[a]).Length);
            var d = Farthest(point => (float)Math.Abs(front.Height(point)));
            if (!(Math.Abs(front.Height(points[d])) > slack)) return mesh;

            var faces = new List<Face> { front, new Face(points, b, a, c) };
            Grow(faces, points, d, slack);
            for (var i = 0; i < points.Length; i++) Assign(i, points[i], faces, slack);
            for (var corners = 4; corners < MostCorners; corners++)
            {
                var top = faces[0];
                foreach (var face in faces)
                    if (face.Reach > top.Reach) top = face;
                if (top.Outside.Count == 0) break;
                Grow(faces, points, top.Peak, slack);
            }
            var (vertices, indices, numbers) = (new List<Vec3>(), new List<int>(), new Dictionary<int, int>());
            foreach (var face in faces)
            {
                foreach (var corner in face.Corners)
                {
                    if (numbers.TryAdd(corner, vertices.Count)) vertices.Add(points[corner]);
                    indices.Add(numbers[corner]);
                }
            }
            return new Polygons(vertices.ToArray(), indices.ToArray());
        }

        /// <summary>Replaces the faces that a point is in front of with a fan from that point to their rim.</summary>
        private static void Grow(List<Face> faces, Vec3[] points, int peak, float slack)
        {
            bool IsSeen(Face face) => face.Height(points[peak]) > slack * 1e-6;
            var (seen, rim) = (faces.FindAll(IsSeen), new List<(int From, int To)>());
            faces.RemoveAll(IsSeen);
            foreach (var face in seen)
                for (var i = 0; i < 3; i++)
                    if (!rim.Remove((face.Corners[(i + 1) % 3], face.Corners[i]))) rim.Add((face.Corners[i], face.Corners[(i + 1) % 3]));
            foreach (var (from, to) in rim) faces.Add(new Face(points, from, to, peak));
            foreach (var face in seen)
                foreach (var point in face.Outside) Assign(point, points[point], faces, slack);
        }

        private static void Assign(int index, Vec3 point, List<Face> faces, float slack)
        {
            // The newest faces are the likeliest.
            for (var i = faces.Count - 1; i >= 0; i--)
            {
                var (face, height) = (faces[i], faces[i].Height(point));
                if (!(height > slack)) continue;
                face.Outside.Add(index);
                if (height > face.Reach) (face.Reach, face.Peak) = (height, index);
                return;
            }
        }

        private sealed class Face
        {
            public readonly int[] Corners;

            /// <summary>The points in front of it that no other face has, the farthest of them, and how far that is.</summary>
            public readonly List<int> Outside = new List<int>();
            public int Peak;
            public double Reach;

            // In floats, the faces of a flat side would disagree about which of them a point is in front of.
            private readonly (double X, double Y, double Z) normal;
            private readonly Vec3 origin;

            public Face(Vec3[] points, int a, int b, int c)
            {
                (Corners, origin) = (new[] { a, b, c }, points[a]);
                var (u, v) = (Offset(points[b]), Offset(points[c]));
                var (x, y, z) = (u.Y * v.Z - u.Z * v.Y, u.Z * v.X - u.X * v.Z, u.X * v.Y - u.Y * v.X);
                var length = Math.Sqrt(x * x + y * y + z * z);
                normal = (x / length, y / length, z / length);
            }

            public double Height(Vec3 point)
            {
                var (x, y, z) = Offset(point);
                return x * normal.X + y * normal.Y + z * normal.Z;
            }

            private (double X, double Y, double Z) Offset(Vec3 point) => ((double)point.X - origin.X, (double)point.Y - origin.Y, (double)point.Z - origin.Z);
        }
    }
}
