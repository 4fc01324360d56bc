
void main() {
    // Shading comes first, since a discard would upset its neighbours' choice of mipmap.
    shade();
    // A 4 by 4 Bayer matrix. Each cell is two pixels wide, since the engine's FXAA erases lone ones.
    ivec2 cell = ivec2(gl_FragCoord.xy) / 2;
    int mixed = cell.x ^ cell.y;
    int rank = (mixed & 1) * 8 + (cell.y & 1) * 4 + (mixed & 2) + (cell.y & 2) / 2;
    float threshold = (float(rank) + 0.5) / 16.0;
    // Any other camera, such as the other half of a split screen, sees the whole mesh.
    for (int index = 0; index < 4; ++index) {
        vec4 view = properties.fadeViews[index];
        if (view.w > threshold && distance(view.xyz, fyrox_cameraData.position) < 0.01) {
            discard;
        }
    }
}
