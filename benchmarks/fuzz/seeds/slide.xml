<sld xmlns:r="x/relationships"><cSld><spTree>
<sp><nvSpPr><cNvPr id="1"/><nvPr><ph type="title"/></nvPr></nvSpPr><txBody><p><r><t>Fees</t></r></p></txBody></sp>
<sp><spPr><xfrm><off x="0" y="200"/><ext cx="90" cy="90"/></xfrm></spPr><txBody><p><pPr lvl="1"><buAutoNum type="alphaLcParenBoth" startAt="2"/></pPr><r><rPr strike="dblStrike" baseline="0"/><t>Old</t></r><br/><r><rPr sz="100"/><t>tiny</t></r></p><p><r><rPr><solidFill><schemeClr val="bg1"><lumMod val="99000"/></schemeClr></solidFill></rPr><t>White</t></r></p><p><r><rPr><sym typeface="Wingdings"/></rPr><t>&#xF0FE;</t></r></p></txBody></sp>
<sp><spPr><xfrm><off x="0" y="400"/><ext cx="90" cy="90"/></xfrm></spPr><txBody><p><r><t>Covered</t></r></p></txBody></sp>
<sp><spPr><xfrm rot="0"><off x="0" y="400"/><ext cx="100" cy="100"/></xfrm><prstGeom prst="rect"/><solidFill><srgbClr val="000080"/></solidFill></spPr></sp>
<sp><spPr><xfrm><off x="10" y="410"/><ext cx="50" cy="50"/></xfrm></spPr><txBody><p><r><rPr><solidFill><prstClr val="white"/></solidFill></rPr><t>Lit</t></r></p></txBody></sp>
<grpSp><graphicFrame><tbl><tblPr/><tr><tc><txBody><p><r><t>Cap</t></r></p></txBody><tcPr><noFill/></tcPr></tc><tc><txBody><p><r><t>5</t></r></p></txBody></tc></tr></tbl></graphicFrame></grpSp>
<graphicFrame><oleObj r:id="oleObject"/><chart r:id="chart"/></graphicFrame>
</spTree></cSld></sld>
