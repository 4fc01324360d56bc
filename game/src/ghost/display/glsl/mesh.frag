in vec2 texCoord;
in vec3 normal;
in vec3 toCamera;

out vec4 FragColor;

void main() {
    vec4 texel = texture(diffuseTexture, texCoord) * properties.originalColor;
    float cover = properties.cutOut ? step(0.5, texel.a) : texel.a;
    float alpha = properties.diffuseColor.a * cover;
    if (alpha < 0.004 || !(gl_FrontFacing || properties.twoSided)) {
        discard;
    }
    // Only the brightness of the original is kept, so that its markings show in the ghost's hue.
    float markings = mix(0.3, 1.0, dot(texel.rgb, vec3(0.3, 0.59, 0.11)));
    // With no inner surfaces and no lights, this is all that shows its shape.
    vec3 facing = normal / max(length(normal), 1e-12);
    float edge = 1.0 - abs(dot(facing, normalize(toCamera)));
    float shade = markings * (0.8 + 0.25 * facing.y) + 0.6 * edge * edge;
    FragColor = vec4(properties.diffuseColor.rgb * shade, alpha);
}
