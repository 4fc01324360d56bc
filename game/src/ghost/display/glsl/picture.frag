in vec2 texCoord;
in vec4 color;

out vec4 FragColor;

void main() {
    vec4 texel = texture(diffuseTexture, texCoord) * properties.originalColor;
    float markings = mix(0.2, 1.2, dot(texel.rgb, vec3(0.3, 0.59, 0.11)));
    FragColor = vec4(color.rgb * markings, color.a * texel.a);
}
