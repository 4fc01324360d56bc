in float depth;
in float along;

out vec4 FragColor;

void main() {
    // Gone before it can fill the view of a camera that follows it.
    float far = max(properties.fadeDistance, 1e-6);
    FragColor = properties.diffuseColor;
    FragColor.a *= smoothstep(0.5 * far, far, depth);
    FragColor.a *= step(along, properties.headDistance);
}
